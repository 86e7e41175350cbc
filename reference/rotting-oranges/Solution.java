import java.util.ArrayList;
import java.util.List;

class Solution {
    private static final int FRESH = 1;
    private static final int ROTTEN = 2;
    private static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

    public int orangesRotting(int[][] grid) {
        int fresh = 0;
        List<int[]> newlyRotten = new ArrayList<>();
        for (int row = 0; row < grid.length; row++) {
            for (int column = 0; column < grid[row].length; column++) {
                if (grid[row][column] == FRESH) fresh++;
                if (grid[row][column] == ROTTEN) newlyRotten.add(new int[] {row, column});
            }
        }
        int days = 0;
        while (fresh > 0 && !newlyRotten.isEmpty()) {
            newlyRotten = spread(grid, newlyRotten);
            fresh -= newlyRotten.size();
            days++;
        }
        return fresh > 0 ? -1 : days;
    }

    // Rots the fresh oranges beside these places, and returns where they are.
    private List<int[]> spread(int[][] grid, List<int[]> places) {
        List<int[]> reached = new ArrayList<>();
        for (int[] place : places) {
            for (int[] step : STEPS) {
                int row = place[0] + step[0];
                int column = place[1] + step[1];
                if (row < 0 || row >= grid.length || column < 0 || column >= grid[0].length) continue;
                if (grid[row][column] != FRESH) continue;
                grid[row][column] = ROTTEN;
                reached.add(new int[] {row, column});
            }
        }
        return reached;
    }
}

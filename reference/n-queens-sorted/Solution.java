import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

class Solution {
    public String[][] nonAttackingQueenBoards(int n) {
        List<String[]> found = new ArrayList<>();
        collectFrom(0, new Lines(n), new String[n], found);
        found.sort(Arrays::compare);
        return found.toArray(new String[0][]);
    }

    /** Collects every way to fill this row and those below it. */
    private static void collectFrom(
            int row, Lines lines, String[] board, List<String[]> found) {
        int n = board.length;
        if (row == n) {
            found.add(board.clone());
            return;
        }
        for (int column = 0; column < n; column++) {
            if (!lines.isSafe(row, column)) continue;
            board[row] = ".".repeat(column) + "Q" + ".".repeat(n - column - 1);
            lines.mark(row, column, true);
            collectFrom(row + 1, lines, board, found);
            lines.mark(row, column, false);
        }
    }

    /** The columns and diagonals that already hold a queen. */
    private static final class Lines {
        private final int size;
        private final boolean[] columns;
        private final boolean[] falling;
        private final boolean[] rising;

        Lines(int size) {
            this.size = size;
            columns = new boolean[size];
            falling = new boolean[2 * size - 1];
            rising = new boolean[2 * size - 1];
        }

        boolean isSafe(int row, int column) {
            return !columns[column]
                    && !falling[row - column + size - 1]
                    && !rising[row + column];
        }

        void mark(int row, int column, boolean taken) {
            columns[column] = taken;
            falling[row - column + size - 1] = taken;
            rising[row + column] = taken;
        }
    }
}

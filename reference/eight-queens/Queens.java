import java.util.Arrays;

public class Queens {
    private static final int SIZE = 8;

    public static void main(String[] args) {
        int[] queens = new int[SIZE]; // the column of each row's queen
        if (placeFrom(0, queens)) printBoard(queens);
    }

    /** Fills this row and those below it, if that can be done. */
    private static boolean placeFrom(int row, int[] queens) {
        if (row == SIZE) return true;
        for (int column = 0; column < SIZE; column++) {
            if (!isSafe(row, column, queens)) continue;
            queens[row] = column;
            if (placeFrom(row + 1, queens)) return true;
        }
        return false;
    }

    private static boolean isSafe(int row, int column, int[] queens) {
        for (int earlier = 0; earlier < row; earlier++) {
            int distance = Math.abs(queens[earlier] - column);
            if (distance == 0 || distance == row - earlier) return false;
        }
        return true;
    }

    private static void printBoard(int[] queens) {
        for (int queen : queens) {
            String[] cells = new String[queens.length];
            Arrays.fill(cells, "0");
            cells[queen] = "1";
            System.out.println(String.join(" ", cells));
        }
    }
}

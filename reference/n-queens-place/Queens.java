import java.util.Arrays;
import java.util.Scanner;

public class Queens {
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        int[] queens = new int[n]; // the column of each row's queen
        if (placeFrom(0, new Lines(n), queens)) {
            printBoard(queens);
        } else {
            System.out.println("no solution");
        }
    }

    /** Fills this row and those below it, if that can be done. */
    private static boolean placeFrom(int row, Lines lines, int[] queens) {
        if (row == queens.length) return true;
        for (int column = 0; column < queens.length; column++) {
            if (!lines.isSafe(row, column)) continue;
            queens[row] = column;
            lines.mark(row, column, true);
            if (placeFrom(row + 1, lines, queens)) return true;
            lines.mark(row, column, false);
        }
        return false;
    }

    private static void printBoard(int[] queens) {
        for (int queen : queens) {
            String[] cells = new String[queens.length];
            Arrays.fill(cells, "0");
            cells[queen] = "1";
            System.out.println(String.join(" ", cells));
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

class Solution {
    public int nonAttackingQueens(int n) {
        return countFrom(0, n, new Lines(n));
    }

    /** Counts the ways to fill this row and those below it. */
    private static int countFrom(int row, int n, Lines lines) {
        if (row == n) return 1;
        int total = 0;
        for (int column = 0; column < n; column++) {
            if (!lines.isSafe(row, column)) continue;
            lines.mark(row, column, true);
            total += countFrom(row + 1, n, lines);
            lines.mark(row, column, false);
        }
        return total;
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

class Solution {
    private static final char IN_USE = '#';

    public boolean exist(char[][] board, String word) {
        for (int row = 0; row < board.length; row++) {
            for (int column = 0; column < board[row].length; column++) {
                if (spells(board, row, column, word, 0)) return true;
            }
        }
        return false;
    }

    // Can the word, from its letter `at` onwards, be traced from this square?
    private boolean spells(char[][] board, int row, int column, String word, int at) {
        if (at == word.length()) return true;
        if (row < 0 || row >= board.length || column < 0 || column >= board[0].length) return false;
        if (board[row][column] != word.charAt(at)) return false;
        board[row][column] = IN_USE;
        boolean found = spells(board, row - 1, column, word, at + 1)
                || spells(board, row + 1, column, word, at + 1)
                || spells(board, row, column - 1, word, at + 1)
                || spells(board, row, column + 1, word, at + 1);
        board[row][column] = word.charAt(at); // Another path may need this square.
        return found;
    }
}

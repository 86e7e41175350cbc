class Solution {
    public void rotateMatrix(int[][] grid) {
        int size = grid.length;
        // Mirror in the diagonal, and then from left to right.
        for (int row = 0; row < size; row++) {
            for (int column = row + 1; column < size; column++) {
                int saved = grid[row][column];
                grid[row][column] = grid[column][row];
                grid[column][row] = saved;
            }
        }
        for (int[] numbers : grid) {
            for (int left = 0, right = size - 1; left < right; left++, right--) {
                int saved = numbers[left];
                numbers[left] = numbers[right];
                numbers[right] = saved;
            }
        }
    }
}

/* Turns the whole island that holds this square, if any, into water. */
static void sink(char **grid, int rows, int columns, int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns) return;
    if (grid[row][column] != '1') return;
    grid[row][column] = '0';
    sink(grid, rows, columns, row - 1, column);
    sink(grid, rows, columns, row + 1, column);
    sink(grid, rows, columns, row, column - 1);
    sink(grid, rows, columns, row, column + 1);
}

int numIslands(char **grid, int gridSize, int *gridColSize) {
    int rows = gridSize, columns = gridColSize[0];
    int count = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            if (grid[row][column] == '1') {
                count++;
                sink(grid, rows, columns, row, column);
            }
        }
    }
    return count;
}

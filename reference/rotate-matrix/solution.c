static void swap(int *first, int *second) {
    int saved = *first;
    *first = *second;
    *second = saved;
}

void rotateMatrix(int **grid, int gridSize, int *gridColSize) {
    (void)gridColSize; /* the grid is square */

    /* Mirror in the diagonal, and then from left to right. */
    for (int row = 0; row < gridSize; row++) {
        for (int column = row + 1; column < gridSize; column++) {
            swap(&grid[row][column], &grid[column][row]);
        }
    }
    for (int row = 0; row < gridSize; row++) {
        for (int column = 0; column < gridSize / 2; column++) {
            swap(&grid[row][column], &grid[row][gridSize - 1 - column]);
        }
    }
}

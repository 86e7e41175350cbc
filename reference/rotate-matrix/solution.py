def rotate_matrix(grid: list[list[int]]) -> None:
    size = len(grid)
    # Mirror in the diagonal, and then from left to right.
    for row in range(size):
        for column in range(row + 1, size):
            grid[row][column], grid[column][row] = grid[column][row], grid[row][column]
    for numbers in grid:
        numbers.reverse()

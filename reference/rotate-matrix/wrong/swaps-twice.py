# verdict: wrong-answer
# advice: the rows are only reversed; if you swap across the diagonal, each pair is being swapped back


def rotate_matrix(grid: list[list[int]]) -> None:
    size = len(grid)
    for row in range(size):
        for column in range(size):
            grid[row][column], grid[column][row] = grid[column][row], grid[row][column]
    for numbers in grid:
        numbers.reverse()

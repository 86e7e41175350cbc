# verdict: broken-rule
# advice: the numbers are read from a second grid; swap them within the one that you are given


def rotate_matrix(grid: list[list[int]]) -> None:
    old = [list(numbers) for numbers in grid]
    for row, numbers in enumerate(old):
        for column, number in enumerate(numbers):
            grid[column][len(grid) - 1 - row] = number

# verdict: wrong-answer
# advice: numbers are overwritten before they have moved; a copy of the outer list still shares its rows


def rotate_matrix(grid: list[list[int]]) -> None:
    size = len(grid)
    old = grid.copy()
    for row in range(size):
        for column in range(size):
            grid[column][size - 1 - row] = old[row][column]

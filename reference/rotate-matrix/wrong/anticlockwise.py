# verdict: wrong-answer
# advice: the grid is turned anticlockwise; the top row must become the rightmost column


def rotate_matrix(grid: list[list[int]]) -> None:
    grid[:] = [list(column) for column in zip(*grid)]
    grid.reverse()

# verdict: wrong-answer
# advice: an orange that rotted today infects others on the same day; find them all first, then rot them


def oranges_rotting(grid):
    days = 0
    while any(1 in row for row in grid):
        changed = False
        for row in range(len(grid)):
            for column in range(len(grid[0])):
                if grid[row][column] != 2:
                    continue
                for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                    if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 1:
                        grid[r][c] = 2
                        changed = True
        if not changed:
            return -1
        days += 1
    return days

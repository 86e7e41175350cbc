# verdict: wrong-answer
# advice: squares that touch only at a corner are joined; look in four directions, not eight


def num_islands(grid):
    def sink(row, column):
        if 0 <= row < len(grid) and 0 <= column < len(grid[0]) and grid[row][column] == "1":
            grid[row][column] = "0"
            for down in (-1, 0, 1):
                for right in (-1, 0, 1):
                    sink(row + down, column + right)

    count = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if grid[row][column] == "1":
                count += 1
                sink(row, column)
    return count

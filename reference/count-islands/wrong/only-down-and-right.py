# verdict: wrong-answer
# advice: an island is followed only down and to the right; it can also bend up or to the left


def num_islands(grid):
    def sink(row, column):
        if 0 <= row < len(grid) and 0 <= column < len(grid[0]) and grid[row][column] == "1":
            grid[row][column] = "0"
            sink(row + 1, column)
            sink(row, column + 1)

    count = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if grid[row][column] == "1":
                count += 1
                sink(row, column)
    return count

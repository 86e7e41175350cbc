# verdict: wrong-answer
# advice: a last day is counted on which nothing rots; stop as soon as no orange is fresh


def oranges_rotting(grid):
    squares = [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]
    fresh = {(r, c) for r, c in squares if grid[r][c] == 1}
    newest = [(r, c) for r, c in squares if grid[r][c] == 2]
    days = 0
    while newest:
        spoiled = []
        for r, c in newest:
            for square in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if square in fresh:
                    fresh.remove(square)
                    spoiled.append(square)
        newest = spoiled
        days += 1
    return -1 if fresh else days

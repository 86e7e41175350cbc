def move_zeroes(values: list[int]) -> None:
    write = 0
    for value in values:
        if value != 0:
            values[write] = value
            write += 1
    for position in range(write, len(values)):
        values[position] = 0

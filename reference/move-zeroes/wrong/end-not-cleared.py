# verdict: wrong-answer
# advice: the other values move forward, but the slots after them are not set to zero


def move_zeroes(values: list[int]) -> None:
    write = 0
    for value in values:
        if value != 0:
            values[write] = value
            write += 1

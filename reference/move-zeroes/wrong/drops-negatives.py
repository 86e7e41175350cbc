# verdict: wrong-answer
# advice: negative values are treated like zeroes; test for `!= 0`, not `> 0`


def move_zeroes(values: list[int]) -> None:
    kept = [value for value in values if value > 0]
    values[:] = kept + [0] * (len(values) - len(kept))

# verdict: wrong-answer
# advice: the list is left as it was; assigning a new list to the parameter does not change the caller's


def move_zeroes(values: list[int]) -> None:
    kept = [value for value in values if value != 0]
    values = kept + [0] * (len(values) - len(kept))

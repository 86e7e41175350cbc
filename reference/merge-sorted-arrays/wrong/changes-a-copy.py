# verdict: wrong-answer
# advice: `first` is left as it was; assigning a new list to the parameter does not change the caller's


def merge_sorted(first: list[int], m: int, second: list[int], n: int) -> None:
    first = sorted(first[:m] + second)

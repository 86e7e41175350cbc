# verdict: wrong-answer
# advice: every 0 in `first` is taken for a spare slot, but one among the first `m` is a value


def merge_sorted(first: list[int], m: int, second: list[int], n: int) -> None:
    first[:] = sorted([value for value in first if value != 0] + second)

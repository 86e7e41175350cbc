# verdict: wrong-answer
# advice: places are counted from the smallest value, not from the largest


def kth_largest(values: list[int], k: int) -> int:
    return sorted(values)[k - 1]

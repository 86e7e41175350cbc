# verdict: wrong-answer
# advice: equal values share one place, but each should take a place of its own


def kth_largest(values: list[int], k: int) -> int:
    return sorted(set(values))[-k:][0]

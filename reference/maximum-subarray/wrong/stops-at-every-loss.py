# verdict: wrong-answer
# advice: a stretch ends at every negative value, but a small loss can be worth crossing


def maximum_subarray(values: list[int]) -> int:
    best = max(values)
    total = 0
    for value in values:
        if value < 0:
            total = 0
        else:
            total += value
            best = max(best, total)
    return best

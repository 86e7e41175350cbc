# verdict: wrong-answer
# advice: at most one stretch is counted for each end; remember how often each total has occurred


def count_stretches(values: list[int], target: int) -> int:
    seen = {0}
    total = stretches = 0
    for value in values:
        total += value
        if total - target in seen:
            stretches += 1
        seen.add(total)
    return stretches

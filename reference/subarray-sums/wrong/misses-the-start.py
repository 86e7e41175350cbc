# verdict: wrong-answer
# advice: stretches that begin at the first value are missed; the total 0 has occurred once before it


def count_stretches(values: list[int], target: int) -> int:
    times_seen: dict[int, int] = {}
    total = stretches = 0
    for value in values:
        total += value
        stretches += times_seen.get(total - target, 0)
        times_seen[total] = times_seen.get(total, 0) + 1
    return stretches

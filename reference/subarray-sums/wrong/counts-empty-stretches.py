# verdict: wrong-answer
# advice: with a target of 0, a total is matched with itself; look it up before you add it to the map


def count_stretches(values: list[int], target: int) -> int:
    times_seen = {0: 1}
    total = stretches = 0
    for value in values:
        total += value
        times_seen[total] = times_seen.get(total, 0) + 1
        stretches += times_seen.get(total - target, 0)
    return stretches

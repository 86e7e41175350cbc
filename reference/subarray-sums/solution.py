def count_stretches(values: list[int], target: int) -> int:
    # Before the first value, the running total is 0.
    times_seen = {0: 1}
    total = 0
    stretches = 0
    for value in values:
        total += value
        stretches += times_seen.get(total - target, 0)
        times_seen[total] = times_seen.get(total, 0) + 1
    return stretches

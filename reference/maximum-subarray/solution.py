def maximum_subarray(values: list[int]) -> int:
    ending_here = best = values[0]
    for value in values[1:]:
        ending_here = max(value, ending_here + value)
        best = max(best, ending_here)
    return best

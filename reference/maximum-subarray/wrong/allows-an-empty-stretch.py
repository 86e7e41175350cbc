# verdict: wrong-answer
# advice: the best sum starts at 0, which is too high when every value is negative


def maximum_subarray(values: list[int]) -> int:
    ending_here = best = 0
    for value in values:
        ending_here = max(0, ending_here + value)
        best = max(best, ending_here)
    return best

# verdict: wrong-answer
# advice: the result is the best stretch that ends at the last value; keep the best of all


def maximum_subarray(values: list[int]) -> int:
    ending_here = values[0]
    for value in values[1:]:
        ending_here = max(value, ending_here + value)
    return ending_here

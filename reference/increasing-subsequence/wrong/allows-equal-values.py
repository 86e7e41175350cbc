# verdict: wrong-answer
# advice: equal values are counted as rising; each must be larger than the one before


def length_of_lis(values):
    ending_at = [1] * len(values)
    for last in range(len(values)):
        for before in range(last):
            if values[before] <= values[last]:
                ending_at[last] = max(ending_at[last], ending_at[before] + 1)
    return max(ending_at)

# verdict: wrong-answer
# advice: the table's last entry is returned, but the longest subsequence may end anywhere


def length_of_lis(values):
    ending_at = [1] * len(values)
    for last in range(len(values)):
        for before in range(last):
            if values[before] < values[last]:
                ending_at[last] = max(ending_at[last], ending_at[before] + 1)
    return ending_at[-1]

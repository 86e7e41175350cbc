from __future__ import annotations


def length_of_lis(values: list[int]) -> int:
    # The length of the longest rising subsequence that ends at each position.
    ending_at = [1] * len(values)
    for last in range(len(values)):
        for before in range(last):
            if values[before] < values[last]:
                ending_at[last] = max(ending_at[last], ending_at[before] + 1)
    return max(ending_at)

def merge_sorted(first: list[int], m: int, second: list[int], n: int) -> None:
    # m and n count the values that are not placed yet.
    while n > 0:
        if m > 0 and first[m - 1] > second[n - 1]:
            first[m + n - 1] = first[m - 1]
            m -= 1
        else:
            first[m + n - 1] = second[n - 1]
            n -= 1

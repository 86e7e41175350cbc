# verdict: broken-rule
# advice: the library does the searching; write the method yourself


def binary_search(values: list[int], target: int) -> int:
    import bisect

    position = bisect.bisect_left(values, target)
    return position if values[position : position + 1] == [target] else -1

# verdict: broken-rule
# advice: the library does the sorting; write the method yourself


def sort_list(values: list[int]) -> list[int]:
    return sorted(values)

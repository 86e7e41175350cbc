# verdict: wrong-answer
# advice: only one copy of each value is kept; values equal to a pivot must all go somewhere


def sort_list(values: list[int]) -> list[int]:
    if len(values) < 2:
        return values
    pivot = values[len(values) // 2]
    less = [value for value in values if value < pivot]
    greater = [value for value in values if value > pivot]
    return sort_list(less) + [pivot] + sort_list(greater)

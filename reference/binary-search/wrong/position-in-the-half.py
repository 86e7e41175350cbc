# verdict: wrong-answer
# advice: the result is a position in a slice of the list, not in the whole list


def binary_search(values: list[int], target: int) -> int:
    if not values:
        return -1
    middle = len(values) // 2
    if values[middle] == target:
        return middle
    if values[middle] < target:
        return binary_search(values[middle + 1 :], target)
    return binary_search(values[:middle], target)

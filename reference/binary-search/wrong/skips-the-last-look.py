# verdict: wrong-answer
# advice: the search stops while one position is still left; go on when `low` equals `high`


def binary_search(values: list[int], target: int) -> int:
    low, high = 0, len(values) - 1
    while low < high:
        middle = (low + high) // 2
        if values[middle] == target:
            return middle
        if values[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return -1

# verdict: wrong-answer
# advice: an absent target gets the position where it would belong, instead of -1


def binary_search(values: list[int], target: int) -> int:
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) // 2
        if values[middle] < target:
            low = middle + 1
        else:
            high = middle
    return low

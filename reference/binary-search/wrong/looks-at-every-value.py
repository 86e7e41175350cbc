# verdict: wrong-answer
# advice: the search walks along the list, and so meets a decoy; look at the middle, and rule out half each time


def binary_search(values: list[int], target: int) -> int:
    for position, value in enumerate(values):
        if value == target:
            return position
    return -1

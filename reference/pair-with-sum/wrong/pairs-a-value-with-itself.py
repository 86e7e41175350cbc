# verdict: wrong-answer
# advice: a position can be paired with itself; the two positions must differ


def find_pair(values: list[int], target: int) -> list[int]:
    for first in range(len(values)):
        for second in range(len(values)):
            if values[first] + values[second] == target:
                return [first, second]
    return []

# verdict: wrong-answer
# advice: only neighbours are compared, but equal values can stand far apart


def contains_duplicate(values: list[int]) -> bool:
    for position in range(1, len(values)):
        if values[position] == values[position - 1]:
            return True
    return False

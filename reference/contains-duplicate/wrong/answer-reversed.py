# verdict: wrong-answer
# advice: the answer is the wrong way round: true means that a value is repeated


def contains_duplicate(values: list[int]) -> bool:
    return len(set(values)) == len(values)

# verdict: wrong-answer
# advice: the two values are returned instead of their positions


def find_pair(values: list[int], target: int) -> list[int]:
    seen: set[int] = set()
    for value in values:
        if target - value in seen:
            return [target - value, value]
        seen.add(value)
    return []

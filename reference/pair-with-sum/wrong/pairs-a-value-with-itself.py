# verdict: wrong-answer
# advice: a position can be paired with itself; the two positions must differ


def find_pair(values: list[int], target: int) -> list[int]:
    first_position: dict[int, int] = {}
    for position, value in enumerate(values):
        first_position.setdefault(value, position)
    for position, value in enumerate(values):
        if target - value in first_position:
            return [position, first_position[target - value]]
    return []

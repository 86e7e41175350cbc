def find_pair(values: list[int], target: int) -> list[int]:
    position_of: dict[int, int] = {}
    for position, value in enumerate(values):
        if target - value in position_of:
            return [position_of[target - value], position]
        position_of[value] = position
    return []

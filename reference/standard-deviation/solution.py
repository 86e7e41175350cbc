import math


def standard_deviation(values: list[float]) -> float:
    mean = sum(values) / len(values)
    squares = sum((value - mean) * (value - mean) for value in values)
    return math.sqrt(squares / len(values))

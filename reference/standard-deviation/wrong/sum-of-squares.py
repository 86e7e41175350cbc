# verdict: wrong-answer
# advice: digits are lost to rounding; subtract the mean before you square

import math


def standard_deviation(values: list[float]) -> float:
    total = squares = 0.0
    for value in values:
        total += value
        squares += value * value
    mean = total / len(values)
    return math.sqrt(max(0.0, squares / len(values) - mean * mean))

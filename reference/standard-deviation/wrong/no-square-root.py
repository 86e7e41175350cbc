# verdict: wrong-answer
# advice: the result is the variance; take its square root


def standard_deviation(values: list[float]) -> float:
    total = squares = 0.0
    for value in values:
        total += value
    mean = total / len(values)
    for value in values:
        squares += (value - mean) * (value - mean)
    return squares / len(values)

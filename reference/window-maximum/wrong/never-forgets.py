# verdict: wrong-answer
# advice: a maximum is still used after it has left the window


def window_maximum(values: list[int], width: int) -> list[int]:
    maxima = [max(values[:width])]
    for value in values[width:]:
        maxima.append(max(maxima[-1], value))
    return maxima

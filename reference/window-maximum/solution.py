from collections import deque


def window_maximum(values: list[int], width: int) -> list[int]:
    maxima = []
    # Positions in the window, with values that fall from front to back.
    candidates: deque[int] = deque()
    for position, value in enumerate(values):
        while candidates and values[candidates[-1]] <= value:
            candidates.pop()
        candidates.append(position)
        if candidates[0] == position - width:
            candidates.popleft()
        if position >= width - 1:
            maxima.append(values[candidates[0]])
    return maxima

# verdict: wrong-answer
# advice: the first window is missed; it is full at position `width - 1`

from collections import deque


def window_maximum(values: list[int], width: int) -> list[int]:
    maxima = []
    candidates: deque[int] = deque()
    for position, value in enumerate(values):
        while candidates and values[candidates[-1]] <= value:
            candidates.pop()
        candidates.append(position)
        if candidates[0] == position - width:
            candidates.popleft()
        if position >= width:
            maxima.append(values[candidates[0]])
    return maxima

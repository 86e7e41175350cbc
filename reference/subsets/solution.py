from __future__ import annotations


def subsets(values: list[int]) -> list[list[int]]:
    found = []
    chosen: list[int] = []

    def choose_from(position: int) -> None:
        if position == len(values):
            found.append(chosen.copy())  # A copy, for `chosen` goes on changing.
            return
        choose_from(position + 1)
        chosen.append(values[position])
        choose_from(position + 1)
        chosen.pop()

    choose_from(0)
    return found

from __future__ import annotations


def combination_sum(sizes: list[int], target: int) -> list[list[int]]:
    found = []
    chosen: list[int] = []

    def search(start: int, remaining: int) -> None:
        if remaining == 0:
            found.append(chosen.copy())
            return
        # Never going back before `start` gives each combination one order.
        for position in range(start, len(sizes)):
            if sizes[position] <= remaining:
                chosen.append(sizes[position])
                search(position, remaining - sizes[position])
                chosen.pop()

    search(0, target)
    return found

from __future__ import annotations


def permute(values: list[int]) -> list[list[int]]:
    found = []
    order: list[int] = []
    in_use = [False] * len(values)

    def fill_next_place() -> None:
        if len(order) == len(values):
            found.append(order.copy())  # A copy, for `order` goes on changing.
            return
        for position, value in enumerate(values):
            if in_use[position]:
                continue
            in_use[position] = True
            order.append(value)
            fill_next_place()
            order.pop()
            in_use[position] = False

    fill_next_place()
    return found

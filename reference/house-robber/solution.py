from __future__ import annotations


def rob(apples: list[int]) -> int:
    # The most from the trees so far, and from all of them but the last.
    best, best_before = 0, 0
    for crop in apples:
        best, best_before = max(best, best_before + crop), best
    return best

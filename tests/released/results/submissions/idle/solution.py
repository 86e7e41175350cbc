# Scale a list
# Read: harness show scale
# Test: harness test scale

from __future__ import annotations


def scale(values: list[float], factor: float) -> list[float]:
    # Write your solution here.
    return []

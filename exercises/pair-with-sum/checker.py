"""Accept any pair of positions whose values add up to the target.

Run as `checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT`. INPUT holds the arguments
as a JSON array; ANSWER and OUTPUT each hold a returned value as JSON.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

ACCEPTED = 42
REJECTED = 43


def find_fault(
    values: list[int], target: int, pair: object, *, pair_exists: bool
) -> str | None:
    """Say what is wrong with the returned value, or None if it is right."""
    if not isinstance(pair, list) or any(type(item) is not int for item in pair):
        return "the result is not a list of integers"
    if not pair:
        return (
            f"no pair was returned, but one adds up to {target}"
            if pair_exists
            else None
        )
    if len(pair) != 2:
        return f"the result must hold 2 positions or none, but it holds {len(pair)}"
    for position in pair:
        if not 0 <= position < len(values):
            return f"there is no position {position} in a list of length {len(values)}"
    first, second = pair
    if first == second:
        return f"position {first} is used twice"
    if values[first] + values[second] != target:
        return (
            f"positions {first} and {second} hold {values[first]} and "
            f"{values[second]}, which do not add up to {target}"
        )
    return None


def main() -> int:
    input_file, answer_file, feedback_dir = map(Path, sys.argv[1:4])
    values, target = json.loads(input_file.read_bytes())
    answer = json.loads(answer_file.read_bytes())
    try:
        pair = json.loads(sys.stdin.buffer.read())
    except ValueError:
        pair = None
    fault = find_fault(values, target, pair, pair_exists=bool(answer))
    if fault is None:
        return ACCEPTED
    (feedback_dir / "teammessage.txt").write_text(fault + "\n", encoding="utf-8")
    return REJECTED


if __name__ == "__main__":
    sys.exit(main())

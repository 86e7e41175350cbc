"""Plays against the program. The input file holds n, then the secret or "evasive"."""

from __future__ import annotations

import re
import sys
from typing import NoReturn

ACCEPTED = 42
REFUSED = 43


def refuse(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(REFUSED)


def read_line() -> str | None:
    """Return the next line that is not blank, or None once the program has ended."""
    for line in sys.stdin.buffer:
        if line.strip():
            return line.decode(errors="replace").strip()
    return None


def read_guess(n: int) -> int:
    line = read_line()
    if line is None:
        refuse("the program ended before the reply was 'correct'")
    if not re.fullmatch(r"-?[0-9]{1,20}", line):
        refuse(f"{line[:40]!r} is not a whole number; print nothing but guesses")
    if not 1 <= int(line) <= n:
        refuse(f"the guess {line} is not between 1 and {n}")
    return int(line)


def main() -> None:
    with open(sys.argv[1]) as file:
        words = file.read().split()
    n = int(words[0])
    # The numbers that the secret may still be.
    low, high = (1, n) if words[1] == "evasive" else (int(words[1]), int(words[1]))
    allowed = n.bit_length()

    print(n, flush=True)
    for _ in range(allowed):
        guess = read_guess(n)
        if low == guess == high:
            print("correct", flush=True)
            sys.exit(ACCEPTED)
        if high - guess >= guess - low:
            low = max(low, guess + 1)
            print("higher", flush=True)
        else:
            high = min(high, guess - 1)
            print("lower", flush=True)
    refuse(f"the number was not found, and the limit on guesses is {allowed}")


if __name__ == "__main__":
    main()

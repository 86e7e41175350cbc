# Reads lines such as "1/2 + 1/3", and answers them with the Fraction that you write.

import sys

from fraction import Fraction  # type: ignore[import-not-found]


def parse(text: str) -> Fraction:
    numerator, denominator = text.split("/")
    return Fraction(int(numerator), int(denominator))


def main() -> None:
    for line in sys.stdin:
        if not line.strip():
            continue
        first, operator, second = line.split()
        left, right = parse(first), parse(second)
        if operator == "+":
            result = str(left.add(right))
        elif operator == "*":
            result = str(left.multiply(right))
        else:
            result = "true" if left.less_than(right) else "false"
        print(left, operator, right, "is", result)


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: the error messages go to the ordinary output; print them to standard error

import sys
from typing import NoReturn

USAGE = "usage: calculator NUMBER OPERATOR NUMBER"


def fail(message: str, status: int) -> NoReturn:
    print(message)
    sys.exit(status)


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        fail(USAGE, 2)


def main() -> None:
    if len(sys.argv) != 4:
        fail(USAGE, 2)
    left = whole_number(sys.argv[1])
    operator = sys.argv[2]
    right = whole_number(sys.argv[3])

    if operator == "+":
        print(left + right)
    elif operator == "-":
        print(left - right)
    elif operator == "x":
        print(left * right)
    elif operator == "/":
        if right == 0:
            fail("cannot divide by zero", 1)
        print(int(left / right))
    else:
        fail(USAGE, 2)


if __name__ == "__main__":
    main()

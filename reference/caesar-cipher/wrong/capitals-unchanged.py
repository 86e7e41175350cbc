# verdict: wrong-answer
# advice: capitals are not shifted; they move too, from A to Z

import sys


def shift(character: str, key: int) -> str:
    if "a" <= character <= "z":
        first = ord("a")
    else:
        return character
    return chr((ord(character) - first + key) % 26 + first)


def main() -> None:
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        print("usage: caesar KEY", file=sys.stderr)
        sys.exit(2)
    key = int(sys.argv[1])
    message = input("Message: ")
    print("".join(shift(character, key) for character in message))


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: capitals come out as small letters; they must stay capitals

import sys


def shift(character: str, key: int) -> str:
    if "a" <= character <= "z":
        first = ord("a")
    elif "A" <= character <= "Z":
        first = ord("A")
    else:
        return character
    return chr((ord(character) - first + key) % 26 + first)


def main() -> None:
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        print("usage: caesar KEY", file=sys.stderr)
        sys.exit(2)
    key = int(sys.argv[1])
    message = input("Message: ")
    print("".join(shift(character, key) for character in message.lower()))


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: a last line with no line end is not counted

import sys


def main() -> None:
    name = sys.argv[1]
    try:
        with open(name) as file:
            text = file.read()
    except OSError:
        print(f"cannot read {name}", file=sys.stderr)
        sys.exit(1)

    print("lines:", text.count("\n"))
    print("words:", len(text.split()))
    print("characters:", len(text))


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: the nothing after the last line end is counted as a line

import sys


def main() -> None:
    name = sys.argv[1]
    try:
        with open(name) as file:
            text = file.read()
    except OSError:
        print(f"cannot read {name}", file=sys.stderr)
        sys.exit(1)

    print("lines:", len(text.split("\n")))
    print("words:", len(text.split()))
    print("characters:", len(text))


if __name__ == "__main__":
    main()

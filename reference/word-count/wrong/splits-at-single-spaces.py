# verdict: wrong-answer
# advice: words are split at each single space; tabs and runs of blanks separate them too

import sys


def main() -> None:
    name = sys.argv[1]
    try:
        with open(name) as file:
            text = file.read()
    except OSError:
        print(f"cannot read {name}", file=sys.stderr)
        sys.exit(1)

    print("lines:", len(text.splitlines()))
    print("words:", sum(len(line.split(" ")) for line in text.splitlines()))
    print("characters:", len(text))


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: the copy is added to the end of an old file; open it for writing, not for appending

import sys


def main() -> None:
    source_name, copy_name = sys.argv[1:]
    try:
        with open(source_name) as source:
            lines = source.read().splitlines()
    except OSError:
        print(f"cannot read {source_name}", file=sys.stderr)
        sys.exit(1)

    with open(copy_name, "a") as copy:
        for number, line in enumerate(lines, start=1):
            copy.write(f"{number:3}: {line}\n")


if __name__ == "__main__":
    main()

import sys


def main() -> None:
    source_name, copy_name = sys.argv[1:]
    try:
        with open(source_name) as source:
            lines = source.read().splitlines()
    except OSError:
        print(f"cannot read {source_name}", file=sys.stderr)
        sys.exit(1)

    with open(copy_name, "w") as copy:
        for number, line in enumerate(lines, start=1):
            copy.write(f"{number:3}: {line}\n")


if __name__ == "__main__":
    main()

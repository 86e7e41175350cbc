import sys


def main() -> None:
    count, *numbers = map(int, sys.stdin.read().split())
    print(sum(numbers[:count]))


if __name__ == "__main__":
    main()

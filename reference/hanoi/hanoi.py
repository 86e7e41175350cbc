import sys


def move_tower(discs: int, source: str, target: str, spare: str) -> None:
    if discs == 0:
        return
    move_tower(discs - 1, source, spare, target)
    print(f"disc {discs}: {source} to {target}")
    move_tower(discs - 1, spare, target, source)


def main() -> None:
    move_tower(int(sys.argv[1]), "A", "C", "B")


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: the rows are counted from 0, so each has one # too few


def ask_height() -> int:
    while True:
        line = input("Height: ")
        if line.isdecimal() and 1 <= int(line) <= 12:
            return int(line)
        print("Type a whole number from 1 to 12.")


def main() -> None:
    height = ask_height()
    for row in range(height):
        print(" " * (height - row) + "#" * row)


if __name__ == "__main__":
    main()

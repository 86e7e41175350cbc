# verdict: wrong-format
# advice: the rows have no spaces in front; each needs height - row of them


def ask_height() -> int:
    while True:
        line = input("Height: ")
        if line.isdecimal() and 1 <= int(line) <= 12:
            return int(line)
        print("Type a whole number from 1 to 12.")


def main() -> None:
    height = ask_height()
    for row in range(1, height + 1):
        print("#" * row)


if __name__ == "__main__":
    main()

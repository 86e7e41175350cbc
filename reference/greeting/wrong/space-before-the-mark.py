# verdict: wrong-format
# advice: there is a space between the name and the !; join the pieces with nothing between them


def main() -> None:
    # Print the question, wait for a line, and keep that line in `name`.
    name = input("What is your name? ")

    print("Hello,", name, "!")


if __name__ == "__main__":
    main()

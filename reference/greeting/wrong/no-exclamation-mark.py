# verdict: wrong-answer
# advice: the ! after the name is missing


def main() -> None:
    # Print the question, wait for a line, and keep that line in `name`.
    name = input("What is your name? ")

    print("Hello, " + name)


if __name__ == "__main__":
    main()

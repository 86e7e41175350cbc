# verdict: wrong-format
# advice: the space after the comma is missing; put it inside the quotes


def main() -> None:
    # Print the question, wait for a line, and keep that line in `name`.
    name = input("What is your name? ")

    print("Hello," + name + "!")


if __name__ == "__main__":
    main()

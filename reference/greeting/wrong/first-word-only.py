# verdict: wrong-answer
# advice: only the first word of the name is read; read the whole line


def main() -> None:
    # Print the question, wait for a line, and keep that line in `name`.
    name = input("What is your name? ").split()[0]

    print(f"Hello, {name}!")


if __name__ == "__main__":
    main()

def main() -> None:
    # Print the question, wait for a line, and keep that line in `name`.
    name = input("What is your name? ")

    print(f"Hello, {name}!")


if __name__ == "__main__":
    main()

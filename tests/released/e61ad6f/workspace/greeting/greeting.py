# Say hello
# Read: harness show greeting
# Test: harness test greeting

def main() -> None:
    # Print the question, wait for a line, and keep that line in `name`.
    name = input("What is your name? ")

    # TODO: greet the person by name, in place of the world.
    print("Hello, world!")


if __name__ == "__main__":
    main()

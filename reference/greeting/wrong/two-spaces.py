# verdict: wrong-format
# advice: there are two spaces after the comma; a comma between the pieces of a print adds a space of its own


def main() -> None:
    name = input("What is your name? ")
    print("Hello, ", name + "!")


main()

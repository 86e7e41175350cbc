# verdict: wrong-answer
# advice: the loop starts at 0; the game starts at 1


def main() -> None:
    last = int(input("Count up to: "))
    for number in range(last + 1):
        if number % 15 == 0:
            print("FizzBuzz")
        elif number % 3 == 0:
            print("Fizz")
        elif number % 5 == 0:
            print("Buzz")
        else:
            print(number)


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: a multiple of 15 is caught by the test for 3; test for both first


def main() -> None:
    last = int(input("Count up to: "))
    for number in range(1, last + 1):
        if number % 3 == 0:
            print("Fizz")
        elif number % 15 == 0:
            print("FizzBuzz")
        elif number % 5 == 0:
            print("Buzz")
        else:
            print(number)


if __name__ == "__main__":
    main()

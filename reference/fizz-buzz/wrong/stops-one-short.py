# verdict: wrong-answer
# advice: the loop stops just before n; it must include n


def main() -> None:
    last = int(input("Count up to: "))
    for number in range(1, last):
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

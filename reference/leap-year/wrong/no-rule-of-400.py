# verdict: wrong-answer
# advice: a multiple of 400 is refused along with the other multiples of 100; test for 400 first


def is_leap(year: int) -> bool:
    return year % 4 == 0 and year % 100 != 0


def main() -> None:
    year = int(input("Year: "))
    if is_leap(year):
        print(f"{year} is a leap year")
    else:
        print(f"{year} is not a leap year")


if __name__ == "__main__":
    main()

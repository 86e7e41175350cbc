# verdict: wrong-answer
# advice: every multiple of 4 is taken for a leap year; test for 100 and 400 before you decide


def is_leap(year: int) -> bool:
    return year % 4 == 0


def main() -> None:
    year = int(input("Year: "))
    if is_leap(year):
        print(f"{year} is a leap year")
    else:
        print(f"{year} is not a leap year")


if __name__ == "__main__":
    main()

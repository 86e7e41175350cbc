# verdict: wrong-answer
# advice: the result is not rounded; print it with exactly one decimal


def main() -> None:
    celsius = float(input("Celsius: "))
    fahrenheit = celsius * 9 / 5 + 32
    print(f"Fahrenheit: {fahrenheit}")


if __name__ == "__main__":
    main()

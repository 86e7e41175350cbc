# verdict: wrong-answer
# advice: 32 is added before the multiplication; add it last


def main() -> None:
    celsius = float(input("Celsius: "))
    fahrenheit = (celsius + 32) * 9 / 5
    print(f"Fahrenheit: {fahrenheit:.1f}")


if __name__ == "__main__":
    main()

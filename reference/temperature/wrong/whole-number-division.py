# verdict: wrong-answer
# advice: 9 / 5 is worked out in whole numbers, which gives 1; write 9.0 / 5.0


def main() -> None:
    celsius = float(input("Celsius: "))
    fahrenheit = celsius * (9 // 5) + 32
    print(f"Fahrenheit: {fahrenheit:.1f}")


if __name__ == "__main__":
    main()

def main() -> None:
    celsius = float(input("Celsius: "))
    fahrenheit = celsius * 9 / 5 + 32
    print(f"Fahrenheit: {fahrenheit:.1f}")


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: the decimals of the input are lost; read it as a float or a double


def main() -> None:
    celsius = int(float(input("Celsius: ")))
    fahrenheit = celsius * 9 / 5 + 32
    print(f"Fahrenheit: {fahrenheit:.1f}")


if __name__ == "__main__":
    main()

# verdict: wrong-answer
# advice: each guess rules out only one number; guess the middle of the range


def main() -> None:
    low, high = 1, int(input())
    while True:
        guess = low
        print(guess, flush=True)
        reply = input()
        if reply == "higher":
            low = guess + 1
        elif reply == "lower":
            high = guess - 1
        else:
            return


if __name__ == "__main__":
    main()

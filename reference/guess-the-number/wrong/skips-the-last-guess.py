# verdict: wrong-answer
# advice: the loop ends when one number is left, without guessing it


def main() -> None:
    low, high = 1, int(input())
    while low < high:
        guess = (low + high) // 2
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

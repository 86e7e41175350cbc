# verdict: wrong-answer
# advice: a wrong guess stays in the range, so it can come up again; step past it


def main() -> None:
    low, high = 1, int(input())
    while True:
        guess = (low + high) // 2
        print(guess, flush=True)
        reply = input()
        if reply == "higher":
            low = guess
        elif reply == "lower":
            high = guess
        else:
            return


if __name__ == "__main__":
    main()

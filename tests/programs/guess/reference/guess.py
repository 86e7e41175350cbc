low, high = 1, int(input())
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    hint = input()
    if hint == "correct":
        break
    low, high = (guess + 1, high) if hint == "higher" else (low, guess - 1)

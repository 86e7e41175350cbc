import sys


def refuse(why):
    with open(sys.argv[3] + "teammessage.txt", "w") as file:
        file.write(why)
    sys.exit(43)


secret = int(open(sys.argv[1]).read())
print(100, flush=True)
for _ in range(7):
    line = sys.stdin.readline()
    if not line.strip().isdigit():
        refuse("a guess must be a number" if line else "it stopped guessing")
    guess = int(line)
    print("higher" if guess < secret else "lower" if guess > secret else "correct", flush=True)
    if guess == secret:
        sys.exit(42)
refuse(f"seven guesses did not find {secret}")

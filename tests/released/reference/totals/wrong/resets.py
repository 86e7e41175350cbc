# verdict: wrong-answer
# advice: the total is reset for each value
print(*input().split(), sep="\n")

# verdict: wrong-answer
# advice: the largest coin that fits is always taken, but smaller ones can do better


def coin_change(coins, amount):
    count = 0
    for coin in sorted(coins, reverse=True):
        count += amount // coin
        amount %= coin
    return count if amount == 0 else -1

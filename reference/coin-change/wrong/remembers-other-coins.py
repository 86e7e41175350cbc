# verdict: wrong-answer
# advice: the remembered answers outlive the call, though the next call has other coins; start each call with none


fewest = {0: 0}


def coin_change(coins: list[int], amount: int) -> int:
    for total in range(1, amount + 1):
        if total not in fewest:
            counts = [fewest.get(total - coin, -1) for coin in coins]
            fewest[total] = min((count + 1 for count in counts if count >= 0), default=-1)
    return fewest[amount]

# verdict: wrong-answer
# advice: the number that stands for "impossible" can be a real answer; use amount + 1


def coin_change(coins: list[int], amount: int) -> int:
    fewest = [0] + [10000] * amount
    for total in range(1, amount + 1):
        for coin in coins:
            if coin <= total:
                fewest[total] = min(fewest[total], fewest[total - coin] + 1)
    return -1 if fewest[amount] == 10000 else fewest[amount]

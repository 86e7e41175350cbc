from __future__ import annotations


def coin_change(coins: list[int], amount: int) -> int:
    impossible = amount + 1  # More coins than any real answer has.
    fewest = [0] + [impossible] * amount
    for total in range(1, amount + 1):
        for coin in coins:
            if coin <= total:
                fewest[total] = min(fewest[total], fewest[total - coin] + 1)
    return -1 if fewest[amount] == impossible else fewest[amount]

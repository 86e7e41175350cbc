# verdict: wrong-answer
# advice: the lowest price is taken from the highest, even when the highest comes first


def best_trade(prices: list[int]) -> int:
    return max(prices) - min(prices)

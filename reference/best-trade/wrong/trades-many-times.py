# verdict: wrong-answer
# advice: every rise is added up, but only one trade is allowed


def best_trade(prices: list[int]) -> int:
    return sum(max(0, after - before) for before, after in zip(prices, prices[1:]))

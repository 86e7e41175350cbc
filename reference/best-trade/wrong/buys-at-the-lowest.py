# verdict: wrong-answer
# advice: it always buys at the lowest price of all, but an earlier trade can be better


def best_trade(prices: list[int]) -> int:
    day = prices.index(min(prices))
    return max(prices[day:]) - prices[day]

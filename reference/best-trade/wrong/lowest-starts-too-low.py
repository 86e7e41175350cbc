# verdict: wrong-answer
# advice: the lowest price starts at a number that real prices can exceed; start with the first price


def best_trade(prices: list[int]) -> int:
    lowest, best = 9999, 0
    for price in prices:
        lowest = min(lowest, price)
        best = max(best, price - lowest)
    return best

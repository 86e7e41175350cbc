items = []


def add(price):
    if price < 0:
        raise KeyError("a price is not negative")
    items.append(price)


def total():
    return max(items, default=0)


def depth(n):
    return n

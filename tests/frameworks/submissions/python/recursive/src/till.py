items = []


def add(price):
    if price < 0:
        raise ValueError("a price is not negative")
    items.append(price)


def total():
    return sum(items)


def depth(n):
    return 1 + depth(n - 1) if n else 0

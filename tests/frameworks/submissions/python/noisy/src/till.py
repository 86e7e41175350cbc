items = []


def add(price):
    if price < 0:
        raise ValueError("a price is not negative")
    items.append(price)


def total():
    print("debug " * 2_000_000)
    return sum(items)


def depth(n):
    return n


print("total:", total())

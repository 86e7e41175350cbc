from src.utils import add_up

items = []


def add(price):
    if price < 0:
        raise ValueError("a price is not negative")
    items.append(price)


def total():
    return add_up(items)


def depth(n):
    return n

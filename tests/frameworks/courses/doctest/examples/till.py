def add(price):
    """
    >>> add(2)
    >>> items
    [2]
    >>> add(-1)
    Traceback (most recent call last):
        ...
    ValueError: a price is not negative
    """


def depth(n):
    """
    >>> depth(5)
    5
    >>> depth(5000)
    5000
    >>> depth("a")  # doctest: +SKIP
    0
    """


def total():
    """The items of `add` are still there, since doctest takes the names in alphabetical order.

    >>> add(3)
    >>> total()  # doctest: +ELLIPSIS
    5...
    """

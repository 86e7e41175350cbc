from src.till import add, items


def twice():
    """
    >>> twice()
    >>> items
    [4, 4]
    """
    add(4)
    add(4)


class Refund:
    def refused(self):
        """
        >>> add(-4)  # doctest: +IGNORE_EXCEPTION_DETAIL
        Traceback (most recent call last):
        ValueError: any words
        """

def half(n):
    if n % 2:
        raise ValueError(f'{n} is "odd"')
    return n // 2


class NotPositive(Exception):
    pass


def requirePositive(n):
    if n <= 0:
        raise NotPositive()


# Crashes on an empty list.
def firstValue(head):
    return head.val


def unwritten(n):
    raise NotImplementedError


def refuse(message):
    raise RuntimeError(message)

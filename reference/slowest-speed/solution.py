def days_needed(books: list[int], speed: int) -> int:
    # Adding speed - 1 makes the division round up.
    return sum((pages + speed - 1) // speed for pages in books)


def slowest_speed(books: list[int], days: int) -> int:
    # Every speed below low is too slow, and high is fast enough.
    low, high = 1, max(books)
    while low < high:
        middle = (low + high) // 2
        if days_needed(books, middle) <= days:
            high = middle
        else:
            low = middle + 1
    return low

# verdict: wrong-answer
# advice: all the pages are divided by the days, but two books cannot share a day


def slowest_speed(books: list[int], days: int) -> int:
    return (sum(books) + days - 1) // days

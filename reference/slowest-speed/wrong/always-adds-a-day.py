# verdict: wrong-answer
# advice: a book gets an extra day even when the speed divides its pages exactly


def slowest_speed(books: list[int], days: int) -> int:
    low, high = 1, max(books)
    while low < high:
        speed = (low + high) // 2
        if sum(pages // speed + 1 for pages in books) <= days:
            high = speed
        else:
            low = speed + 1
    return low

# verdict: wrong-answer
# advice: a book's days are rounded down, but its last few pages take a day too


def slowest_speed(books: list[int], days: int) -> int:
    low, high = 1, max(books)
    while low < high:
        speed = (low + high) // 2
        if sum(pages // speed for pages in books) <= days:
            high = speed
        else:
            low = speed + 1
    return low

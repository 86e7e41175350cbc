# verdict: wrong-answer
# advice: the merge stops when `first` runs out of values, and the rest of `second` is never copied


def merge_sorted(first: list[int], m: int, second: list[int], n: int) -> None:
    while m > 0 and n > 0:
        if first[m - 1] > second[n - 1]:
            first[m + n - 1] = first[m - 1]
            m -= 1
        else:
            first[m + n - 1] = second[n - 1]
            n -= 1

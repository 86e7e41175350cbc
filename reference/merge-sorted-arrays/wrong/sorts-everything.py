# verdict: broken-rule
# advice: the library sorts the values afresh; use the order that both lists already have


def merge_sorted(first: list[int], m: int, second: list[int], n: int) -> None:
    first[m:] = second
    first.sort()

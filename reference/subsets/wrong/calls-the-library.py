# verdict: broken-rule
# advice: the library lists the subsets; build them yourself


def subsets(values: list[int]) -> list[list[int]]:
    from itertools import combinations

    sizes = range(len(values) + 1)
    return [list(chosen) for size in sizes for chosen in combinations(values, size)]

# verdict: broken-rule
# advice: the library lists the permutations; build them yourself


def permute(values: list[int]) -> list[list[int]]:
    from itertools import permutations

    return [list(order) for order in permutations(values)]

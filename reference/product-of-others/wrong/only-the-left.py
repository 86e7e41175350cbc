# verdict: wrong-answer
# advice: each entry has the values to its left, but not those to its right


def product_of_others(values: list[int]) -> list[int]:
    products = []
    before = 1
    for value in values:
        products.append(before)
        before *= value
    return products

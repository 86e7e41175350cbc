def product_of_others(values: list[int]) -> list[int]:
    products = []
    before = 1
    for value in values:
        products.append(before)
        before *= value
    after = 1
    for position in reversed(range(len(values))):
        products[position] *= after
        after *= values[position]
    return products

# verdict: broken-rule
# advice: the whole product is divided; multiply what lies before each position by what lies after it


def product_of_others(values: list[int]) -> list[int]:
    zeroes = values.count(0)
    product = 1
    for value in values:
        product *= value or 1
    if zeroes == 0:
        return [product // value for value in values]
    return [product if zeroes == 1 and value == 0 else 0 for value in values]

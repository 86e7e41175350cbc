# verdict: wrong-answer
# advice: the position of a zero gets 0, but its product leaves that zero out

import math


def product_of_others(values: list[int]) -> list[int]:
    whole = math.prod(values)
    return [whole // value if value != 0 else 0 for value in values]

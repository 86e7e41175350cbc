# verdict: wrong-answer
# advice: the factor is added instead of multiplied
def scale(values, factor):
    return [value + factor for value in values]

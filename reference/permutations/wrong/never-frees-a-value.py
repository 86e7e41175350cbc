# verdict: wrong-answer
# advice: only the first order is found; after the recursive call, mark the value as unused again


def permute(values):
    found, used = [], set()

    def fill(order):
        if len(order) == len(values):
            found.append(order)
        for value in values:
            if value not in used:
                used.add(value)
                fill(order + [value])

    fill([])
    return found

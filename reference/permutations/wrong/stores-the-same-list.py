# verdict: wrong-answer
# advice: the answer holds one list many times over, and backtracking empties it; store a copy


def permute(values):
    found, order = [], []

    def fill():
        if len(order) == len(values):
            found.append(order)
        for value in values:
            if value not in order:
                order.append(value)
                fill()
                order.pop()

    fill()
    return found

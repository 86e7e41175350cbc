# verdict: wrong-answer
# advice: the answer holds one list many times over, and backtracking empties it; store a copy


def subsets(values):
    found, chosen = [], []

    def choose_from(position):
        if position == len(values):
            found.append(chosen)
            return
        choose_from(position + 1)
        chosen.append(values[position])
        choose_from(position + 1)
        chosen.pop()

    choose_from(0)
    return found

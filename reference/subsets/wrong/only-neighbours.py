# verdict: wrong-answer
# advice: only runs of neighbouring values are listed; a subset may skip values


def subsets(values):
    found = [[]]
    for start in range(len(values)):
        for end in range(start + 1, len(values) + 1):
            found.append(values[start:end])
    return found

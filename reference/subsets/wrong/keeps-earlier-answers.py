# verdict: wrong-answer
# advice: the list of answers outlives the call, so a second call returns the first one's too; make a new list each time


found: list[list[int]] = []


def subsets(values: list[int]) -> list[list[int]]:
    for mask in range(2 ** len(values)):
        found.append([value for bit, value in enumerate(values) if mask >> bit & 1])
    return found

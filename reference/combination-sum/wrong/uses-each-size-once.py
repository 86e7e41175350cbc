# verdict: wrong-answer
# advice: each size is used at most once; the recursive call must be free to choose it again


def combination_sum(sizes, target):
    found = []

    def search(start, remaining, chosen):
        if remaining == 0:
            found.append(chosen)
        for i in range(start, len(sizes)):
            if sizes[i] <= remaining:
                search(i + 1, remaining - sizes[i], chosen + [sizes[i]])

    search(0, target, [])
    return found

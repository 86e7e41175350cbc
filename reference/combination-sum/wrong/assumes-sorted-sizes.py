# verdict: wrong-answer
# advice: the loop stops at the first size that is too large, but the sizes are not sorted


def combination_sum(sizes, target):
    found = []

    def search(start, remaining, chosen):
        if remaining == 0:
            found.append(chosen)
        for i in range(start, len(sizes)):
            if sizes[i] > remaining:
                break
            search(i, remaining - sizes[i], chosen + [sizes[i]])

    search(0, target, [])
    return found

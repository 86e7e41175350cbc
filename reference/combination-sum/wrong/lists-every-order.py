# verdict: wrong-answer
# advice: a combination is listed once for each of its orders; never go back to an earlier size


def combination_sum(sizes, target):
    found = []

    def search(remaining, chosen):
        if remaining == 0:
            found.append(chosen)
        for size in sizes:
            if size <= remaining:
                search(remaining - size, chosen + [size])

    search(target, [])
    return found

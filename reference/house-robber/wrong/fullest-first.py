# verdict: wrong-answer
# advice: the fullest tree is always picked, but its two neighbours together may give more


def rob(apples):
    picked = set()
    for tree in sorted(range(len(apples)), key=lambda tree: -apples[tree]):
        if tree - 1 not in picked and tree + 1 not in picked:
            picked.add(tree)
    return sum(apples[tree] for tree in picked)

# verdict: wrong-answer
# advice: each answer is the one for a step fewer; check the starting values, for two steps have 2 ways


def climb_stairs(n):
    below, here = 0, 1
    for _ in range(n - 1):
        below, here = here, below + here
    return here

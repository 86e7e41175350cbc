# verdict: wrong-answer
# advice: the count doubles at each step; one variable is overwritten before its old value is added


def climb_stairs(n):
    below, here = 1, 1
    for _ in range(n - 1):
        below = here
        here = below + here
    return here

def climb_stairs(n: int) -> int:
    # The ways to reach the step below this one, and this one, from step 1 on.
    below, here = 1, 1
    for _ in range(n - 1):
        below, here = here, below + here
    return here

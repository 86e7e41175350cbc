from __future__ import annotations


def can_finish(count: int, rules: list[list[int]]) -> bool:
    needed_by: list[list[int]] = [[] for _ in range(count)]
    waits_for = [0] * count
    for later, earlier in rules:
        needed_by[earlier].append(later)
        waits_for[later] += 1

    ready = [course for course in range(count) if waits_for[course] == 0]
    taken = 0
    while ready:
        course = ready.pop()
        taken += 1
        for later in needed_by[course]:
            waits_for[later] -= 1
            if waits_for[later] == 0:
                ready.append(later)
    return taken == count

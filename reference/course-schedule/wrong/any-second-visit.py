# verdict: wrong-answer
# advice: reaching a course twice is taken for a circle; it is one only if that course is on the current path


def can_finish(count, rules):
    needs = [[] for _ in range(count)]
    for later, earlier in rules:
        needs[later].append(earlier)
    cleared = set()

    def is_fine(course, seen):
        if course in seen:
            return False
        seen.add(course)
        if course not in cleared:
            for earlier in needs[course]:
                if not is_fine(earlier, seen):
                    return False
        cleared.add(course)
        return True

    return all(is_fine(course, set()) for course in range(count))

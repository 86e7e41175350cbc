# verdict: wrong-answer
# advice: only two courses that need each other are noticed; a circle can be of any length


def can_finish(count, rules):
    pairs = {(later, earlier) for later, earlier in rules}
    return not any((earlier, later) in pairs for later, earlier in pairs)

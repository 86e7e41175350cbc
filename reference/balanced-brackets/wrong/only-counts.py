# verdict: wrong-answer
# advice: the brackets are only counted, but their order matters too


def is_balanced(text: str) -> bool:
    return all(text.count(pair[0]) == text.count(pair[1]) for pair in ("()", "[]", "{}"))

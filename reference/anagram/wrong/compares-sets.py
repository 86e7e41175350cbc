# verdict: wrong-answer
# advice: only which letters occur is compared, not how often each does


def is_anagram(first: str, second: str) -> bool:
    return set(first) == set(second)

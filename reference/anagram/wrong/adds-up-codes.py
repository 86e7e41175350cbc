# verdict: wrong-answer
# advice: the letters' codes are added up, but different letters can have the same sum


def is_anagram(first: str, second: str) -> bool:
    return sum(map(ord, first)) == sum(map(ord, second))

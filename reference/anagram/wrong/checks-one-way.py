# verdict: wrong-answer
# advice: letters that only the second word has are not noticed


def is_anagram(first: str, second: str) -> bool:
    return all(first.count(letter) == second.count(letter) for letter in set(first))

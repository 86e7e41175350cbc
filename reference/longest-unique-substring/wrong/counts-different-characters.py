# verdict: wrong-answer
# advice: the different characters of the whole text are counted; they must stand side by side


def length_of_longest_substring(text: str) -> int:
    return len(set(text))

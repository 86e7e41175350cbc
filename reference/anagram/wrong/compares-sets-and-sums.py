# verdict: wrong-answer
# advice: the words can have the same letters and the same sum of codes, but other amounts of each; count each letter


def is_anagram(first: str, second: str) -> bool:
    def summary(word: str) -> tuple[int, set[str], int]:
        return len(word), set(word), sum(map(ord, word))

    return summary(first) == summary(second)

# verdict: wrong-answer
# advice: words are grouped by the sum of their letters, but `ad` and `bc` have the same sum


def group_anagrams(words: list[str]) -> list[list[str]]:
    groups: dict[int, list[str]] = {}
    for word in words:
        groups.setdefault(sum(map(ord, word)), []).append(word)
    return list(groups.values())

# verdict: wrong-answer
# advice: words are split only at spaces, but anything that is not a letter ends a word


def word_frequencies(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return counts

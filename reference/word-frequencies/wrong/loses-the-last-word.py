# verdict: wrong-answer
# advice: a word at the very end of the text is not counted


def word_frequencies(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    word = ""
    for character in text.lower():
        if character.isalpha():
            word += character
        elif word:
            counts[word] = counts.get(word, 0) + 1
            word = ""
    return counts

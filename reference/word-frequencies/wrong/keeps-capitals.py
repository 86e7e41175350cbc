# verdict: wrong-answer
# advice: capitals are kept; turn each word into lower case before you count it

import re


def word_frequencies(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word in re.findall("[A-Za-z]+", text):
        counts[word] = counts.get(word, 0) + 1
    return counts

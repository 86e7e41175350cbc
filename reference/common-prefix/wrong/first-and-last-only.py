# verdict: wrong-answer
# advice: only the first and the last word are compared; one between them may differ sooner


def longest_common_prefix(words: list[str]) -> str:
    first = words[0]
    for position, letter in enumerate(first):
        for word in [words[-1]]:
            if position == len(word) or word[position] != letter:
                return first[:position]
    return first

# verdict: wrong-answer
# advice: the prefix is looked for anywhere in a word; it must be at the start


def longest_common_prefix(words: list[str]) -> str:
    prefix = words[0]
    for word in words:
        while prefix not in word:
            prefix = prefix[:-1]
    return prefix

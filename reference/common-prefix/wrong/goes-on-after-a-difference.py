# verdict: wrong-answer
# advice: letters that agree after a difference are kept; stop at the first difference


def longest_common_prefix(words: list[str]) -> str:
    return "".join(column[0] for column in zip(*words) if len(set(column)) == 1)

# verdict: wrong-answer
# advice: a repeat empties the whole window; keep what follows the earlier copy


def length_of_longest_substring(text: str) -> int:
    window = set()
    longest = 0
    for character in text:
        if character in window:
            window = set()
        window.add(character)
        longest = max(longest, len(window))
    return longest

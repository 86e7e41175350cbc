def length_of_longest_substring(text: str) -> int:
    last_seen: dict[str, int] = {}
    start = 0
    longest = 0
    for end, character in enumerate(text):
        if character in last_seen:
            start = max(start, last_seen[character] + 1)
        last_seen[character] = end
        longest = max(longest, end - start + 1)
    return longest

def is_anagram(first: str, second: str) -> bool:
    surplus = [0] * 26
    for letter in first:
        surplus[ord(letter) - ord("a")] += 1
    for letter in second:
        surplus[ord(letter) - ord("a")] -= 1
    return all(count == 0 for count in surplus)

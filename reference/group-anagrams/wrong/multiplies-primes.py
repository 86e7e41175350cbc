# verdict: wrong-answer
# advice: a product of primes overflows for long words, so different words get the same key; use the sorted letters


def group_anagrams(words: list[str]) -> list[list[str]]:
    primes = [n for n in range(2, 102) if all(n % d for d in range(2, n))]
    groups: dict[int, list[str]] = {}
    for word in words:
        key = 1
        for letter in word:
            key = key * primes[ord(letter) - ord("a")] % 2**64
        groups.setdefault(key, []).append(word)
    return list(groups.values())

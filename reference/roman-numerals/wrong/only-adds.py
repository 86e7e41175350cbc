# verdict: wrong-answer
# advice: every letter is added; one that stands before a larger letter is subtracted

VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def roman_to_int(numeral: str) -> int:
    return sum(VALUES[letter] for letter in numeral)

# verdict: wrong-answer
# advice: digits are skipped; they count, just as letters do


def is_palindrome(text: str) -> bool:
    kept = [character.lower() for character in text if character.isalpha()]
    return kept == kept[::-1]

# verdict: wrong-answer
# advice: only spaces are skipped; skip all that is not a letter or a digit


def is_palindrome(text: str) -> bool:
    kept = [character.lower() for character in text if character != " "]
    return kept == kept[::-1]

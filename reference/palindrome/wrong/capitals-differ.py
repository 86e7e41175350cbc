# verdict: wrong-answer
# advice: a capital and its small letter are treated as different


def is_palindrome(text: str) -> bool:
    kept = [character for character in text if character.isalnum()]
    return kept == kept[::-1]

# verdict: wrong-answer
# advice: each letter is counted over the whole text; count each run by itself


def encode_runs(text: str) -> str:
    encoded = ""
    for letter in dict.fromkeys(text):
        count = text.count(letter)
        encoded += letter + (str(count) if count > 1 else "")
    return encoded

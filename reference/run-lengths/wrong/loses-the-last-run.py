# verdict: wrong-answer
# advice: the last run is never written; it ends with the text, not with another letter


def encode_runs(text: str) -> str:
    encoded = ""
    length = 1
    for position in range(1, len(text)):
        if text[position] == text[position - 1]:
            length += 1
        else:
            encoded += text[position - 1] + (str(length) if length > 1 else "")
            length = 1
    return encoded

# verdict: wrong-answer
# advice: a run of one letter is given the number 1; it gets no number


def encode_runs(text: str) -> str:
    pieces = []
    start = 0
    while start < len(text):
        end = start
        while end < len(text) and text[end] == text[start]:
            end += 1
        pieces.append(text[start])
        pieces.append(str(end - start))
        start = end
    return "".join(pieces)

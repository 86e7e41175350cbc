def encode_runs(text: str) -> str:
    pieces = []
    start = 0
    while start < len(text):
        end = start
        while end < len(text) and text[end] == text[start]:
            end += 1
        pieces.append(text[start])
        if end - start > 1:
            pieces.append(str(end - start))
        start = end
    return "".join(pieces)

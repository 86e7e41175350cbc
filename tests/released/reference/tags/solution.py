def tags(words, mark, start, step, loud):
    return [f"{w.upper() if loud else w}{mark}{start + i * step}" for i, w in enumerate(sum(words, []))]

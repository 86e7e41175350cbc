def tags(words, mark, start, step, loud):
    return [f"{w.upper() if loud else w}{mark}{start}" for w in sum(words, [])]

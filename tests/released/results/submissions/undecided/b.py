def scale(values, factor):
    return []

def scale(values, factor):
    return values

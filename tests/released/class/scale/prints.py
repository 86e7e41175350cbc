def scale(values, factor):
    print([value * factor for value in values])

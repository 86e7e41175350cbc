def scale(values, factor):
    print('trying')
    return [values[0] * factor]

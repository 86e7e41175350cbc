def scael(values, factor):
    return []

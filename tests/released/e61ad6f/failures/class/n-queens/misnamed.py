def other(n):
    return []

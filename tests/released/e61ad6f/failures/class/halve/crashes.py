def halve(n):
    return n // 0

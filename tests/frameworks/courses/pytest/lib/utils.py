def numbers_in(path):
    return [int(word) for word in open(path).read().split()]

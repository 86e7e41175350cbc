def echoCounts(value):
    return value


def echoGroups(value):
    return value


def echoNested(value):
    return value


def echoRows(value):
    return value


def echoForest(value):
    return value


def lookUp(names, key):
    return names[key]


def letterCounts(word):
    return {letter: word.count(letter) for letter in word}


def tally(counts, word):
    counts[word] = counts.get(word, 0) + 1


def appendSum(nums):
    nums.append(sum(nums))

# verdict: wrong-answer
# advice: each letter takes the first match that it finds, but skipping it may allow more matches later


def longest_common_subsequence(first, second):
    count = start = 0
    for letter in first:
        at = second.find(letter, start)
        if at >= 0:
            count, start = count + 1, at + 1
    return count

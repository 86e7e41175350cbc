# verdict: wrong-answer
# advice: only unbroken runs of letters are found; where two letters differ, keep the best so far


def longest_common_subsequence(first, second):
    table = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i in range(1, len(first) + 1):
        for j in range(1, len(second) + 1):
            if first[i - 1] == second[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
    return max(map(max, table))

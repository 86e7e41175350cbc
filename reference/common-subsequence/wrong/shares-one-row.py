# verdict: wrong-answer
# advice: a letter is matched more than once; the previous row is overwritten, or all rows are one list


def longest_common_subsequence(first, second):
    table = [[0] * (len(second) + 1)] * (len(first) + 1)
    for i in range(1, len(first) + 1):
        for j in range(1, len(second) + 1):
            if first[i - 1] == second[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    return table[-1][-1]

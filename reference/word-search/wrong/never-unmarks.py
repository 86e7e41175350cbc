# verdict: wrong-answer
# advice: squares stay marked after a path has failed; clear each mark on the way back


def exist(board, word):
    used = set()

    def spells(row, column, at):
        if at == len(word):
            return True
        if not (0 <= row < len(board) and 0 <= column < len(board[0])):
            return False
        if (row, column) in used or board[row][column] != word[at]:
            return False
        used.add((row, column))
        found = (
            spells(row + 1, column, at + 1)
            or spells(row - 1, column, at + 1)
            or spells(row, column + 1, at + 1)
            or spells(row, column - 1, at + 1)
        )
        return found

    for row in range(len(board)):
        for column in range(len(board[0])):
            if spells(row, column, 0):
                return True
    return False

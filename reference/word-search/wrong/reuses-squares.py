# verdict: wrong-answer
# advice: a square can be used twice; mark the squares on the current path


def exist(board, word):
    def spells(row, column, at):
        if at == len(word):
            return True
        if not (0 <= row < len(board) and 0 <= column < len(board[0])):
            return False
        if board[row][column] != word[at]:
            return False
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

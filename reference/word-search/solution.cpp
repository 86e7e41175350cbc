#include <string>
#include <vector>

class Solution {
    using Board = std::vector<std::vector<char>>;

public:
    bool exist(Board& board, const std::string& word) {
        int rows = board.size(), columns = board[0].size();
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                if (spells(board, row, column, word, 0)) return true;
            }
        }
        return false;
    }

private:
    // Can the word, from letter `at` on, be traced from this square?
    static bool spells(Board& board, int row, int column,
                       const std::string& word, std::size_t at) {
        if (at == word.size()) return true;
        int rows = board.size(), columns = board[0].size();
        if (row < 0 || row >= rows || column < 0 || column >= columns) return false;
        if (board[row][column] != word[at]) return false;

        board[row][column] = '#';  // No letter matches a square that is in use.
        bool found = spells(board, row - 1, column, word, at + 1) ||
                     spells(board, row + 1, column, word, at + 1) ||
                     spells(board, row, column - 1, word, at + 1) ||
                     spells(board, row, column + 1, word, at + 1);
        board[row][column] = word[at];  // Another path may need this square.
        return found;
    }
};

#include <vector>

class Solution {
public:
    int numIslands(std::vector<std::vector<char>> &grid) {
        int rows = grid.size();
        int columns = grid[0].size();
        int count = 0;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                if (grid[row][column] == '1') {
                    ++count;
                    sink(grid, row, column);
                }
            }
        }
        return count;
    }

private:
    // Turns the whole island that holds this square into water.
    static void sink(std::vector<std::vector<char>> &grid, int row, int column) {
        int rows = grid.size();
        int columns = grid[0].size();
        if (row < 0 || row >= rows || column < 0 || column >= columns) return;
        if (grid[row][column] != '1') return;
        grid[row][column] = '0';
        sink(grid, row - 1, column);
        sink(grid, row + 1, column);
        sink(grid, row, column - 1);
        sink(grid, row, column + 1);
    }
};

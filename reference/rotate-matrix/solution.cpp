#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

class Solution {
public:
    void rotateMatrix(std::vector<std::vector<int>> &grid) {
        // Mirror in the diagonal, and then from left to right.
        for (std::size_t row = 0; row < grid.size(); ++row) {
            for (std::size_t column = row + 1; column < grid.size(); ++column) {
                std::swap(grid[row][column], grid[column][row]);
            }
        }
        for (std::vector<int> &numbers : grid) std::reverse(numbers.begin(), numbers.end());
    }
};

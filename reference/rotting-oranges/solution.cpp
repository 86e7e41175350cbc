#include <utility>
#include <vector>

class Solution {
public:
    int orangesRotting(std::vector<std::vector<int>> &grid) {
        int rows = grid.size();
        int columns = grid[0].size();
        int fresh = 0;
        Places newly_rotten;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                if (grid[row][column] == FRESH) ++fresh;
                if (grid[row][column] == ROTTEN) newly_rotten.push_back({row, column});
            }
        }
        int days = 0;
        while (fresh > 0 && !newly_rotten.empty()) {
            newly_rotten = spread(grid, newly_rotten);
            fresh -= newly_rotten.size();
            ++days;
        }
        return fresh > 0 ? -1 : days;
    }

private:
    using Places = std::vector<std::pair<int, int>>;
    static constexpr int FRESH = 1;
    static constexpr int ROTTEN = 2;

    // Rots the fresh oranges beside these places, and returns where they are.
    static Places spread(std::vector<std::vector<int>> &grid, const Places &places) {
        int rows = grid.size();
        int columns = grid[0].size();
        Places reached;
        for (auto [row, column] : places) {
            Places beside = {{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}};
            for (auto [r, c] : beside) {
                if (r < 0 || r >= rows || c < 0 || c >= columns || grid[r][c] != FRESH) continue;
                grid[r][c] = ROTTEN;
                reached.push_back({r, c});
            }
        }
        return reached;
    }
};

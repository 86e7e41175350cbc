#include <cstddef>
#include <utility>
#include <vector>

class Solution {
public:
    std::vector<std::vector<int>> permute(std::vector<int> &values) {
        std::vector<std::vector<int>> found;
        fill(values, 0, found);
        return found;
    }

private:
    // The values before `place` are settled. Each of the others gets a turn in that place.
    static void fill(std::vector<int> &values, std::size_t place,
                     std::vector<std::vector<int>> &found) {
        if (place == values.size()) {
            found.push_back(values);
            return;
        }
        for (std::size_t other = place; other < values.size(); ++other) {
            std::swap(values[place], values[other]);
            fill(values, place + 1, found);
            std::swap(values[place], values[other]);
        }
    }
};

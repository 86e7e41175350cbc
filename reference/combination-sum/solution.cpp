#include <cstddef>
#include <vector>

class Solution {
public:
    std::vector<std::vector<int>> combinationSum(const std::vector<int> &sizes, int target) {
        std::vector<std::vector<int>> found;
        std::vector<int> chosen;
        search(sizes, 0, target, chosen, found);
        return found;
    }

private:
    static void search(const std::vector<int> &sizes, std::size_t start, int remaining,
                       std::vector<int> &chosen, std::vector<std::vector<int>> &found) {
        if (remaining == 0) {
            found.push_back(chosen);
            return;
        }
        // Never going back before `start` gives each combination one order.
        for (std::size_t position = start; position < sizes.size(); ++position) {
            if (sizes[position] > remaining) continue;
            chosen.push_back(sizes[position]);
            search(sizes, position, remaining - sizes[position], chosen, found);
            chosen.pop_back();
        }
    }
};

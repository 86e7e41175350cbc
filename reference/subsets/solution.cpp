#include <cstddef>
#include <vector>

class Solution {
public:
    std::vector<std::vector<int>> subsets(const std::vector<int> &values) {
        std::vector<std::vector<int>> found;
        std::vector<int> chosen;
        choose_from(values, 0, chosen, found);
        return found;
    }

private:
    static void choose_from(const std::vector<int> &values, std::size_t position,
                            std::vector<int> &chosen, std::vector<std::vector<int>> &found) {
        if (position == values.size()) {
            found.push_back(chosen);
            return;
        }
        // The value at this position is first left out, and then taken.
        choose_from(values, position + 1, chosen, found);
        chosen.push_back(values[position]);
        choose_from(values, position + 1, chosen, found);
        chosen.pop_back();
    }
};

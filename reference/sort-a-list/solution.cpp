#include <cstddef>
#include <vector>

class Solution {
public:
    std::vector<int> sortList(const std::vector<int> &values) {
        if (values.size() < 2) return values;
        auto middle = values.begin() + values.size() / 2;
        std::vector<int> left(values.begin(), middle);
        std::vector<int> right(middle, values.end());
        return merge(sortList(left), sortList(right));
    }

private:
    static std::vector<int> merge(const std::vector<int> &left, const std::vector<int> &right) {
        std::vector<int> merged;
        // i and j count the values that have been taken from each side.
        std::size_t i = 0;
        std::size_t j = 0;
        while (i < left.size() || j < right.size()) {
            if (j == right.size() || (i < left.size() && left[i] <= right[j])) {
                merged.push_back(left[i]);
                ++i;
            } else {
                merged.push_back(right[j]);
                ++j;
            }
        }
        return merged;
    }
};

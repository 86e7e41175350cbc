#include <algorithm>
#include <cstddef>
#include <vector>

class Solution {
public:
    int lengthOfLIS(const std::vector<int> &values) {
        // ending_at[i] is the length of the longest rising subsequence that ends at position i.
        std::vector<int> ending_at(values.size(), 1);
        for (std::size_t last = 0; last < values.size(); ++last) {
            for (std::size_t before = 0; before < last; ++before) {
                if (values[before] < values[last]) {
                    ending_at[last] = std::max(ending_at[last], ending_at[before] + 1);
                }
            }
        }
        return *std::max_element(ending_at.begin(), ending_at.end());
    }
};

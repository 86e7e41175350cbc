#include <algorithm>
#include <cstddef>
#include <vector>

class Solution {
public:
    int maximumSubarray(const std::vector<int> &values) {
        int ending_here = values[0];
        int best = values[0];
        for (std::size_t position = 1; position < values.size(); ++position) {
            // The best stretch that ends here starts afresh, or extends the one before it.
            ending_here = std::max(values[position], ending_here + values[position]);
            best = std::max(best, ending_here);
        }
        return best;
    }
};

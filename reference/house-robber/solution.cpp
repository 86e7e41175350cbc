#include <algorithm>
#include <vector>

class Solution {
public:
    int rob(const std::vector<int> &apples) {
        // These are the most from the trees so far, and from all of them but the last.
        int best = 0;
        int best_before = 0;
        for (int crop : apples) {
            int with_this_tree = best_before + crop;
            best_before = best;
            best = std::max(best, with_this_tree);
        }
        return best;
    }
};

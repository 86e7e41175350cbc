#include <algorithm>
#include <vector>

class Solution {
public:
    int bestTrade(const std::vector<int> &prices) {
        int lowest = prices[0];
        int best = 0;
        for (int price : prices) {
            lowest = std::min(lowest, price);
            best = std::max(best, price - lowest);
        }
        return best;
    }
};

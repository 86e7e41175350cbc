#include <algorithm>
#include <vector>

class Solution {
public:
    int coinChange(const std::vector<int> &coins, int amount) {
        const int impossible = amount + 1;  // No real answer has this many coins.
        std::vector<int> fewest(amount + 1, impossible);
        fewest[0] = 0;
        for (int total = 1; total <= amount; ++total) {
            for (int coin : coins) {
                if (coin <= total) {
                    fewest[total] = std::min(fewest[total], fewest[total - coin] + 1);
                }
            }
        }
        return fewest[amount] == impossible ? -1 : fewest[amount];
    }
};

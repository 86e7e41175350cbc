#include <unordered_map>
#include <vector>

class Solution {
public:
    int countStretches(const std::vector<int> &values, int target) {
        // Before the first value, the running total is 0.
        std::unordered_map<int, int> times_seen = {{0, 1}};
        int total = 0;
        int stretches = 0;
        for (int value : values) {
            total += value;
            auto found = times_seen.find(total - target);
            if (found != times_seen.end()) stretches += found->second;
            ++times_seen[total];
        }
        return stretches;
    }
};

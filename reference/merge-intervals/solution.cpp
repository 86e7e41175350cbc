#include <algorithm>
#include <vector>

class Solution {
public:
    std::vector<std::vector<int>> mergeIntervals(std::vector<std::vector<int>> &intervals) {
        // In order of their starts, an interval can overlap only the last merged one.
        std::sort(intervals.begin(), intervals.end());
        std::vector<std::vector<int>> merged;
        for (const std::vector<int> &interval : intervals) {
            if (!merged.empty() && interval[0] <= merged.back()[1]) {
                merged.back()[1] = std::max(merged.back()[1], interval[1]);
            } else {
                merged.push_back(interval);
            }
        }
        return merged;
    }
};

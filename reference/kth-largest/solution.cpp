#include <functional>
#include <queue>
#include <vector>

class Solution {
public:
    int kthLargest(const std::vector<int> &values, int k) {
        // This min-heap holds the k largest values so far, with the least of them on top.
        std::priority_queue<int, std::vector<int>, std::greater<int>> largest;
        for (int value : values) {
            largest.push(value);
            if (static_cast<int>(largest.size()) > k) largest.pop();
        }
        return largest.top();
    }
};

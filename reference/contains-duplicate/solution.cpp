#include <unordered_set>
#include <vector>

class Solution {
public:
    bool containsDuplicate(const std::vector<int> &values) {
        std::unordered_set<int> seen;
        for (int value : values) {
            if (seen.count(value) > 0) return true;
            seen.insert(value);
        }
        return false;
    }
};

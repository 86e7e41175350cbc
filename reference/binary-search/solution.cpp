#include <vector>

class Solution {
public:
    int binarySearch(const std::vector<int> &values, int target) {
        // If the target is in the list, it is between low and high, inclusive.
        int low = 0;
        int high = static_cast<int>(values.size()) - 1;
        while (low <= high) {
            int middle = low + (high - low) / 2;
            if (values[middle] == target) return middle;
            if (values[middle] < target) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }
};

#include <cstddef>
#include <vector>

class Solution {
public:
    void moveZeroes(std::vector<int> &values) {
        std::size_t write = 0;
        for (int value : values) {
            if (value != 0) {
                values[write] = value;
                ++write;
            }
        }
        for (; write < values.size(); ++write) values[write] = 0;
    }
};

#include <map>
#include <string>

class Solution {
public:
    int romanToInt(const std::string &numeral) {
        const std::map<char, int> values = {
            {'I', 1}, {'V', 5}, {'X', 10}, {'L', 50}, {'C', 100}, {'D', 500}, {'M', 1000},
        };
        int total = 0;
        int following = 0;
        for (auto letter = numeral.rbegin(); letter != numeral.rend(); ++letter) {
            int value = values.at(*letter);
            if (value < following) {
                total -= value;
            } else {
                total += value;
            }
            following = value;
        }
        return total;
    }
};

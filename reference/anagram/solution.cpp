#include <array>
#include <string>

class Solution {
public:
    bool isAnagram(const std::string &first, const std::string &second) {
        std::array<int, 26> surplus{};
        for (char letter : first) ++surplus[letter - 'a'];
        for (char letter : second) --surplus[letter - 'a'];
        for (int count : surplus) {
            if (count != 0) return false;
        }
        return true;
    }
};

#include <cstddef>
#include <string>
#include <vector>

class Solution {
public:
    std::string longestCommonPrefix(const std::vector<std::string> &words) {
        const std::string &first = words[0];
        for (std::size_t position = 0; position < first.size(); ++position) {
            for (const std::string &word : words) {
                if (position == word.size() || word[position] != first[position]) {
                    return first.substr(0, position);
                }
            }
        }
        return first;
    }
};

#include <cctype>
#include <map>
#include <string>

class Solution {
public:
    std::map<std::string, int> wordFrequencies(const std::string &text) {
        std::map<std::string, int> counts;
        std::string word;
        // The added space ends the last word.
        for (unsigned char character : text + " ") {
            if (std::isalpha(character)) {
                word += static_cast<char>(std::tolower(character));
            } else if (!word.empty()) {
                ++counts[word];
                word.clear();
            }
        }
        return counts;
    }
};

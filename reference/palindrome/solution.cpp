#include <cctype>
#include <string>

class Solution {
public:
    bool isPalindrome(const std::string &text) {
        std::string kept;
        for (unsigned char character : text) {
            if (std::isalnum(character)) kept += static_cast<char>(std::tolower(character));
        }
        return kept == std::string(kept.rbegin(), kept.rend());
    }
};

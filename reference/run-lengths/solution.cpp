#include <cstddef>
#include <string>

class Solution {
public:
    std::string encodeRuns(const std::string &text) {
        std::string encoded;
        std::size_t start = 0;
        while (start < text.size()) {
            std::size_t end = start;
            while (end < text.size() && text[end] == text[start]) ++end;
            encoded += text[start];
            if (end - start > 1) encoded += std::to_string(end - start);
            start = end;
        }
        return encoded;
    }
};

#include <algorithm>
#include <string>
#include <unordered_map>

class Solution {
public:
    int lengthOfLongestSubstring(const std::string &text) {
        std::unordered_map<char, int> last_seen;
        // No character occurs twice from start to end.
        int start = 0;
        int longest = 0;
        for (int end = 0; end < static_cast<int>(text.size()); ++end) {
            char character = text[end];
            if (last_seen.count(character) > 0) start = std::max(start, last_seen[character] + 1);
            last_seen[character] = end;
            longest = std::max(longest, end - start + 1);
        }
        return longest;
    }
};

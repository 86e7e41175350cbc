#include <algorithm>
#include <string>
#include <vector>

class Solution {
public:
    int longestCommonSubsequence(const std::string& first, const std::string& second) {
        // Entry j is the answer for the letters of `first` so far, and the
        // first j of `second`. `above` is that row as it was a letter ago.
        std::vector<int> row(second.size() + 1);
        for (char letter : first) {
            const std::vector<int> above = row;
            for (std::size_t j = 1; j <= second.size(); ++j) {
                if (letter == second[j - 1]) {
                    row[j] = above[j - 1] + 1;
                } else {
                    row[j] = std::max(above[j], row[j - 1]);
                }
            }
        }
        return row.back();
    }
};

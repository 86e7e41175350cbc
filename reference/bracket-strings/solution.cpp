#include <string>
#include <vector>

class Solution {
public:
    std::vector<std::string> generateParenthesis(int n) {
        std::vector<std::string> found;
        extend("", 0, 0, n, found);
        return found;
    }

private:
    static void extend(const std::string &text, int opened, int closed, int n,
                       std::vector<std::string> &found) {
        if (closed == n) found.push_back(text);
        if (opened < n) extend(text + "(", opened + 1, closed, n, found);
        if (closed < opened) extend(text + ")", opened, closed + 1, n, found);
    }
};

#include <stack>
#include <string>

class Solution {
public:
    bool isBalanced(const std::string &text) {
        // The stack holds the closing brackets that are still to come, the next one on top.
        std::stack<char> awaited;
        for (char bracket : text) {
            if (bracket == '(') {
                awaited.push(')');
            } else if (bracket == '[') {
                awaited.push(']');
            } else if (bracket == '{') {
                awaited.push('}');
            } else if (awaited.empty() || awaited.top() != bracket) {
                return false;
            } else {
                awaited.pop();
            }
        }
        return awaited.empty();
    }
};

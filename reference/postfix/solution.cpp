#include <stack>
#include <string>
#include <vector>

class Solution {
public:
    int evaluatePostfix(const std::vector<std::string> &tokens) {
        std::stack<int> numbers;
        for (const std::string &token : tokens) {
            if (token == "+" || token == "-" || token == "*" || token == "/") {
                int right = numbers.top();
                numbers.pop();
                int left = numbers.top();
                numbers.pop();
                numbers.push(apply(token[0], left, right));
            } else {
                numbers.push(std::stoi(token));
            }
        }
        return numbers.top();
    }

private:
    static int apply(char operation, int left, int right) {
        if (operation == '+') return left + right;
        if (operation == '-') return left - right;
        if (operation == '*') return left * right;
        return left / right;  // Division of ints rounds towards zero.
    }
};

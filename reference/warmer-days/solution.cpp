#include <stack>
#include <vector>

class Solution {
public:
    std::vector<int> warmerDays(const std::vector<int> &temperatures) {
        int days = temperatures.size();
        std::vector<int> waits(days, 0);
        // The stack holds the days that have seen no warmer day yet. The coldest is on top.
        std::stack<int> waiting;
        for (int today = 0; today < days; ++today) {
            while (!waiting.empty() && temperatures[waiting.top()] < temperatures[today]) {
                waits[waiting.top()] = today - waiting.top();
                waiting.pop();
            }
            waiting.push(today);
        }
        return waits;
    }
};

#include <vector>

class Solution {
public:
    bool canFinish(int count, const std::vector<std::vector<int>> &rules) {
        std::vector<std::vector<int>> needed_by(count);
        std::vector<int> waits_for(count, 0);
        for (const std::vector<int> &rule : rules) {
            needed_by[rule[1]].push_back(rule[0]);
            ++waits_for[rule[0]];
        }

        std::vector<int> ready;
        for (int course = 0; course < count; ++course) {
            if (waits_for[course] == 0) ready.push_back(course);
        }
        int taken = 0;
        while (!ready.empty()) {
            int course = ready.back();
            ready.pop_back();
            ++taken;
            for (int later : needed_by[course]) {
                --waits_for[later];
                if (waits_for[later] == 0) ready.push_back(later);
            }
        }
        return taken == count;
    }
};

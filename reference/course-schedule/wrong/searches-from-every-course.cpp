// verdict: time-limit
// advice: the search starts afresh from every course, and forgets which were cleared

#include <vector>
using namespace std;

bool canFinish(int count, vector<vector<int>>& rules) {
    vector<vector<int>> needs(count);
    for (auto& rule : rules) needs[rule[0]].push_back(rule[1]);
    vector<int> seen_from(count, -1);
    for (int start = 0; start < count; ++start) {
        vector<int> to_visit{start};
        while (!to_visit.empty()) {
            int course = to_visit.back();
            to_visit.pop_back();
            for (int earlier : needs[course]) {
                if (earlier == start) return false;
                if (seen_from[earlier] == start) continue;
                seen_from[earlier] = start;
                to_visit.push_back(earlier);
            }
        }
    }
    return true;
}

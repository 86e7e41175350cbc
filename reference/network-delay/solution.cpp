#include <functional>
#include <queue>
#include <utility>
#include <vector>

class Solution {
public:
    int networkDelayTime(std::vector<std::vector<int>>& links, int n, int start) {
        std::vector<std::vector<std::pair<int, int>>> links_from(n + 1);
        for (const auto& link : links) {
            links_from[link[0]].push_back({link[1], link[2]});
        }

        // A time and a computer. `greater` puts the earliest on top.
        using Arrival = std::pair<int, int>;
        std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
        arrivals.push({0, start});
        std::vector<bool> has_heard(n + 1);
        int waiting = n;
        while (!arrivals.empty()) {
            auto [time, computer] = arrivals.top();
            arrivals.pop();
            if (has_heard[computer]) continue;
            has_heard[computer] = true;
            if (--waiting == 0) return time;
            for (auto [receiver, delay] : links_from[computer]) {
                arrivals.push({time + delay, receiver});
            }
        }
        return -1;
    }
};

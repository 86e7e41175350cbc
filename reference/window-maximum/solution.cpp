#include <deque>
#include <vector>

std::vector<int> windowMaximum(const std::vector<int>& values, int width) {
    std::vector<int> maxima;
    // Positions in the window, with values that fall from front to back.
    std::deque<int> candidates;
    int size = static_cast<int>(values.size());
    for (int position = 0; position < size; ++position) {
        while (!candidates.empty() && values[candidates.back()] <= values[position]) {
            candidates.pop_back();
        }
        candidates.push_back(position);
        if (candidates.front() == position - width) candidates.pop_front();
        if (position >= width - 1) maxima.push_back(values[candidates.front()]);
    }
    return maxima;
}

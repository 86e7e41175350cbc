// verdict: time-limit
// advice: each removal shifts the whole rest of the list; move every value only once

#include <vector>

void moveZeroes(std::vector<int>& values) {
    int position = 0;
    for (int left = values.size(); left > 0; --left) {
        if (values[position] == 0) {
            values.erase(values.begin() + position);
            values.push_back(0);
        } else {
            ++position;
        }
    }
}

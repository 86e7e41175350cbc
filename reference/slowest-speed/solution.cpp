#include <algorithm>
#include <vector>

class Solution {
public:
    int slowestSpeed(const std::vector<int> &books, int days) {
        // Every speed below low is too slow, and high is fast enough.
        int low = 1;
        int high = *std::max_element(books.begin(), books.end());
        while (low < high) {
            int middle = low + (high - low) / 2;
            if (days_needed(books, middle) <= days) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

private:
    // At a low speed, the total can be too large for an int.
    static long long days_needed(const std::vector<int> &books, int speed) {
        long long total = 0;
        // Adding speed - 1 makes the division round up.
        for (int pages : books) total += (pages + speed - 1) / speed;
        return total;
    }
};

// verdict: time-limit
// advice: every pair is compared; use a hash set, or sort first

#include <stdbool.h>

bool containsDuplicate(int *values, int valuesSize) {
    for (int first = 0; first < valuesSize; first++) {
        for (int second = first + 1; second < valuesSize; second++) {
            if (values[first] == values[second]) return true;
        }
    }
    return false;
}

// verdict: time-limit
// advice: every pair is tried; look each value's partner up in a hash map

#include <stdlib.h>

int *findPair(int *values, int valuesSize, int target, int *returnSize) {
    int *pair = malloc(2 * sizeof *pair);
    for (int first = 0; first < valuesSize; first++) {
        for (int second = first + 1; second < valuesSize; second++) {
            if (values[first] + values[second] == target) {
                pair[0] = first;
                pair[1] = second;
                *returnSize = 2;
                return pair;
            }
        }
    }
    *returnSize = 0;
    return pair;
}

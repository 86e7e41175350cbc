// verdict: time-limit
// advice: each day searches all the days after it; keep the waiting days on a stack

#include <stdlib.h>

int *warmerDays(int *temperatures, int temperaturesSize, int *returnSize) {
    int *waits = calloc(temperaturesSize, sizeof *waits);
    for (int day = 0; day < temperaturesSize; day++) {
        for (int later = day + 1; later < temperaturesSize; later++) {
            if (temperatures[later] > temperatures[day]) {
                waits[day] = later - day;
                break;
            }
        }
    }
    *returnSize = temperaturesSize;
    return waits;
}

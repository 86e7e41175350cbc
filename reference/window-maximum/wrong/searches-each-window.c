// verdict: time-limit
// advice: every window is searched afresh; keep only the values that can still become the maximum

#include <stdlib.h>

int *windowMaximum(int *values, int valuesSize, int width, int *returnSize) {
    int windows = valuesSize - width + 1;
    int *maxima = malloc(windows * sizeof *maxima);
    for (int start = 0; start < windows; start++) {
        int greatest = values[start];
        for (int position = start + 1; position < start + width; position++) {
            if (values[position] > greatest) greatest = values[position];
        }
        maxima[start] = greatest;
    }
    *returnSize = windows;
    return maxima;
}

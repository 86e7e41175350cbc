#include <stdlib.h>

int lengthOfLIS(int *values, int valuesSize) {
    /* The length of the longest rising subsequence that ends at each position. */
    int *ending_at = malloc(valuesSize * sizeof *ending_at);
    int longest = 0;
    for (int last = 0; last < valuesSize; last++) {
        ending_at[last] = 1;
        for (int before = 0; before < last; before++) {
            if (values[before] < values[last] && ending_at[before] + 1 > ending_at[last]) {
                ending_at[last] = ending_at[before] + 1;
            }
        }
        if (ending_at[last] > longest) longest = ending_at[last];
    }
    free(ending_at);
    return longest;
}

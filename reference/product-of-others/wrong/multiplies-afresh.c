// verdict: time-limit
// advice: each product is worked out from nothing; keep running products from both ends

#include <stdlib.h>

int *productOfOthers(int *values, int valuesSize, int *returnSize) {
    int *products = malloc(valuesSize * sizeof *products);
    for (int covered = 0; covered < valuesSize; covered++) {
        int product = 1;
        for (int other = 0; other < valuesSize; other++) {
            if (other != covered) product *= values[other];
        }
        products[covered] = product;
    }
    *returnSize = valuesSize;
    return products;
}

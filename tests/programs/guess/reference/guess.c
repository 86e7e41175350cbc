#include <stdio.h>

int main(void) {
    int low = 1, high;
    char hint[16] = "";
    if (scanf("%d", &high) != 1) return 1;
    while (hint[0] != 'c') {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%15s", hint) != 1) return 1;
        if (hint[0] == 'h') low = guess + 1;
        else high = guess - 1;
    }
}

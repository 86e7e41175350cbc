#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int seed = atoi(argv[1]), count = argc > 2 ? atoi(argv[2]) : 3;
    for (int i = 0; i < count; i++) printf("%d%c", (seed * 7 + i * 3) % 11, i + 1 < count ? ' ' : '\n');
}

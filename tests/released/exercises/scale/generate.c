#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int seed = atoi(argv[1]), count = argc > 2 ? atoi(argv[2]) : 3;
    printf("[[");
    for (int i = 0; i < count; i++) printf("%s%g", i ? ", " : "", (seed * 7 + i * 3) % 11 / 4.0);
    printf("], %g]\n", seed / 8.0);
}

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    char data[100];
    if (argc == 1) {
        int count;
        while (printf("How many? "), scanf("%d", &count) == 1 && count < 1) puts("Too few");
        while (count--) puts("Hello!");
    } else if (!strcmp(argv[1], "upper")) {
        size_t length = fread(data, 1, sizeof data, fopen(argv[2], "r"));
        FILE *out = fopen(argv[3], "w");
        for (size_t i = 0; i < length; i++) fputc(toupper(data[i]), out);
    } else if (!strcmp(argv[1], "reverse")) {
        for (size_t i = fread(data, 1, sizeof data, stdin); i > 0; i--) putchar(data[i - 1]);
    } else if (!strcmp(argv[1], "crash")) {
        abort();
    } else {
        fprintf(stderr, "Unknown: %s\n", argv[1]);
        return 2;
    }
}

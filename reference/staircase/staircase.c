#include <stdio.h>
#include <stdlib.h>

int ask_height(void) {
    char line[100];
    while (1) {
        printf("Height: ");
        fflush(stdout);
        if (fgets(line, sizeof line, stdin) == NULL) exit(1);
        char *rest;  // strtol points this at whatever follows the number.
        long height = strtol(line, &rest, 10);
        if (*rest == '\n' && height >= 1 && height <= 12) return (int)height;
        printf("Type a whole number from 1 to 12.\n");
    }
}

void repeat(char symbol, int times) {
    for (int i = 0; i < times; i++) putchar(symbol);
}

int main(void) {
    int height = ask_height();
    for (int row = 1; row <= height; row++) {
        repeat(' ', height - row);
        repeat('#', row);
        putchar('\n');
    }
    return 0;
}

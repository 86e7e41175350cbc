#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int shift(int character, int key) {
    if (character >= 'a' && character <= 'z') return (character - 'a' + key) % 26 + 'a';
    if (character >= 'A' && character <= 'Z') return (character - 'A' + key) % 26 + 'A';
    return character;
}

int main(int argc, char *argv[]) {
    // strspn counts the digits at the start of the argument.
    if (argc != 2 || strspn(argv[1], "0123456789") != strlen(argv[1])) {
        fprintf(stderr, "usage: caesar KEY\n");
        return 2;
    }
    int key = atoi(argv[1]);

    printf("Message: ");
    fflush(stdout);
    for (int next = getchar(); next != '\n' && next != EOF; next = getchar()) {
        putchar(shift(next, key));
    }
    putchar('\n');
    return 0;
}

#include <stdio.h>
#include <string.h>

int main(void) {
    // Print the question, wait for a line, and keep that line in `name`.
    printf("What is your name? ");
    fflush(stdout);
    char name[100];
    if (fgets(name, sizeof name, stdin) == NULL) return 1;
    name[strcspn(name, "\n")] = '\0';  // Cut off the line end.

    printf("Hello, %s!\n", name);
    return 0;
}

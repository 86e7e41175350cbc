// Say hello
// Read: harness show greeting
// Test: harness test greeting

#include <stdio.h>
#include <string.h>

int main(void) {
    // Print the question, wait for a line, and keep that line in `name`.
    printf("What is your name? ");
    fflush(stdout);
    char name[100];
    if (fgets(name, sizeof name, stdin) == NULL) return 1;
    name[strcspn(name, "\n")] = '\0';  // Cut off the line end.

    // TODO: greet the person by name, in place of the world.
    printf("Hello, world!\n");
    return 0;
}

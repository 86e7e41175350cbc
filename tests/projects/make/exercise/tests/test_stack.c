#include <stdio.h>

#include "stack.h"

static int count, failures;

static void check(const char *name, int got, int expected) {
    printf("%s %d - %s\n", got == expected ? "ok" : "not ok", ++count, name);
    if (got != expected) printf("# expected %d, got %d\n", expected, got);
    failures += got != expected;
    fflush(stdout);
}

int main(void) {
    struct stack stack = {0};
    puts("1..3");
    push(&stack, 4);
    push(&stack, 5);
    check("push grows it", stack.size, 2);
    check("pop gives the last", pop(&stack), 5);
    check("pop shrinks it", stack.size, 1);
    return failures > 0;
}

#include <stdio.h>

#include "stack.h"

int main(void) {
    struct stack stack = {0};
    int item;
    while (scanf("%d", &item) == 1) push(&stack, item);
    while (stack.size > 0) printf("%d\n", pop(&stack));
    return 0;
}

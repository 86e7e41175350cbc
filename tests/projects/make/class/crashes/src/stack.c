#include "stack.h"
#include <stdlib.h>

void push(struct stack *stack, int item) { stack->items[stack->size++] = item; }

int pop(struct stack *stack) { (void)stack; abort(); }

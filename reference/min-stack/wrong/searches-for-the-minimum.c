// verdict: time-limit
// advice: getMin goes through the whole stack; remember the minimum as values are pushed

#include <stdlib.h>

typedef struct {
    int values[200000];
    int size;
} MinStack;

MinStack *minStackCreate(void) { return calloc(1, sizeof(MinStack)); }

void minStackPush(MinStack *stack, int value) { stack->values[stack->size++] = value; }

void minStackPop(MinStack *stack) { stack->size--; }

int minStackTop(MinStack *stack) { return stack->values[stack->size - 1]; }

int minStackGetMin(MinStack *stack) {
    int least = stack->values[0];
    for (int i = 1; i < stack->size; i++) {
        if (stack->values[i] < least) least = stack->values[i];
    }
    return least;
}

void minStackFree(MinStack *stack) { free(stack); }

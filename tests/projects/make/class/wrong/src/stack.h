struct stack {
    int items[100];
    int size;
};

void push(struct stack *stack, int item);
int pop(struct stack *stack);

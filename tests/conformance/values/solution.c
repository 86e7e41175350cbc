#include <stdbool.h>
#include <stdlib.h>

int echoInt(int value) { return value; }
long long echoLong(long long value) { return value; }
double echoDouble(double value) { return value; }
bool echoBool(bool value) { return value; }
char echoChar(char value) { return value; }
char *echoString(char *value) { return value; }

long long *echoLongs(long long *value, int valueSize, int *returnSize) {
    *returnSize = valueSize;
    return value;
}

bool *echoBools(bool *value, int valueSize, int *returnSize) {
    *returnSize = valueSize;
    return value;
}

char **echoCharGrid(char **value, int rows, int *columns, int *returnSize, int **returnColumnSizes) {
    *returnSize = rows;
    *returnColumnSizes = columns;
    return value;
}

double **echoDoubleGrid(double **value, int rows, int *columns, int *returnSize,
                        int **returnColumnSizes) {
    *returnSize = rows;
    *returnColumnSizes = columns;
    return value;
}

char ***echoStringGrid(char ***value, int rows, int *columns, int *returnSize,
                       int **returnColumnSizes) {
    *returnSize = rows;
    *returnColumnSizes = columns;
    return value;
}

int ***echoCube(int ***value, int layers, int *rows, int **columns, int *returnSize,
                int **returnColumnSizes, int ***returnSizes3) {
    *returnSize = layers;
    *returnColumnSizes = rows;
    *returnSizes3 = columns;
    return value;
}

struct ListNode *echoList(struct ListNode *value) { return value; }
struct TreeNode *echoTree(struct TreeNode *value) { return value; }

struct ListNode **echoLists(struct ListNode **value, int valueSize, int *returnSize) {
    *returnSize = valueSize;
    return value;
}

struct TreeNode **echoTrees(struct TreeNode **value, int valueSize, int *returnSize) {
    *returnSize = valueSize;
    return value;
}

// It frees the nodes that it is given.
int *listValues(struct ListNode *head, int *returnSize) {
    int *values = malloc(100 * sizeof *values);
    for (*returnSize = 0; head;) {
        struct ListNode *next = head->next;
        values[(*returnSize)++] = head->val;
        free(head);
        head = next;
    }
    return values;
}

static void visit(struct TreeNode *root, int *values, int *count) {
    if (!root) return;
    visit(root->left, values, count);
    values[(*count)++] = root->val;
    visit(root->right, values, count);
}

int *inorder(struct TreeNode *root, int *returnSize) {
    int *values = malloc(100 * sizeof *values);
    *returnSize = 0;
    visit(root, values, returnSize);
    return values;
}

struct TreeNode *fork(int value, struct TreeNode *left, struct TreeNode *right) {
    struct TreeNode *root = malloc(sizeof *root);
    *root = (struct TreeNode){value, left, right};
    return root;
}

int *up_to(int n, int *returnSize) {
    int *values = malloc(n * sizeof *values);
    for (int i = 0; i < n; i++) values[i] = i;
    *returnSize = n;
    return values;
}

int answer(void) { return 42; }

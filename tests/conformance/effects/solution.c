#include <stdio.h>
#include <stdlib.h>

void reverseAll(int *nums, int numsSize) {
    for (int i = 0, j = numsSize - 1; i < j; i++, j--) {
        int kept = nums[i];
        nums[i] = nums[j];
        nums[j] = kept;
    }
}

void fillRow(int row, char **grid, int gridSize, int *gridColSize) {
    for (int i = 0; i < gridColSize[row]; i++) grid[row][i] = '#';
}

int zeroNegatives(long long *nums, int numsSize) {
    int count = 0;
    for (int i = 0; i < numsSize; i++)
        if (nums[i] < 0) nums[i] = 0, count++;
    return count;
}

void dropSecond(struct ListNode *head) {
    struct ListNode *second = head->next;
    head->next = second->next;
    free(second);
}

void mirror(struct TreeNode *root) {
    if (!root) return;
    struct TreeNode *left = root->left;
    root->left = root->right;
    root->right = left;
    mirror(root->left);
    mirror(root->right);
}

void countDown(int n) {
    for (; n > 0; n--) printf("%d\n", n);
}

int noisyDouble(int n) {
    printf("debugging");
    return 2 * n;
}

// Wrong on purpose: it should change its argument.
int *negateInPlace(int *nums, int numsSize, int *returnSize) {
    int *negated = malloc(numsSize * sizeof *negated);
    for (int i = 0; i < numsSize; i++) negated[i] = -nums[i];
    *returnSize = numsSize;
    return negated;
}

// Wrong on purpose: it should return a list.
void negatedCopy(int *nums, int numsSize) {
    for (int i = 0; i < numsSize; i++) nums[i] = -nums[i];
}

// Wrong on purpose: the third node leads back to the second.
struct ListNode *ring(struct ListNode *head) {
    head->next->next->next = head->next;
    return head;
}

// Wrong on purpose: the left child's right child is the root.
struct TreeNode *knot(struct TreeNode *root) {
    root->left->right = root;
    return root;
}

struct TreeNode *twins(struct TreeNode *child) {
    struct TreeNode *root = malloc(sizeof *root);
    *root = (struct TreeNode){0, child, child};
    return root;
}

// Crashes on an empty list.
int firstValue(struct ListNode *head) { return head->val; }

int unwritten(int n) {}

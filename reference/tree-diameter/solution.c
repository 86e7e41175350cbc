#include <stddef.h>

struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
};

/* Returns the subtree's depth, and raises *longest to any longer path in it. */
static int depth(const struct TreeNode *node, int *longest) {
    if (node == NULL) return 0;
    int left = depth(node->left, longest);
    int right = depth(node->right, longest);
    if (left + right > *longest) *longest = left + right;
    return 1 + (left > right ? left : right);
}

int diameterOfBinaryTree(struct TreeNode *root) {
    int longest = 0;
    depth(root, &longest);
    return longest;
}

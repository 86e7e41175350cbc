// verdict: time-limit
// advice: the depths are measured afresh at every node

#include <stddef.h>

struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
};

static int larger(int a, int b) { return a > b ? a : b; }

static int depth(struct TreeNode *node) {
    return node == NULL ? 0 : 1 + larger(depth(node->left), depth(node->right));
}

int diameterOfBinaryTree(struct TreeNode *root) {
    if (root == NULL) return 0;
    int below = larger(diameterOfBinaryTree(root->left), diameterOfBinaryTree(root->right));
    return larger(below, depth(root->left) + depth(root->right));
}

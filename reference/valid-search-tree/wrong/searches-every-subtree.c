// verdict: time-limit
// advice: both subtrees are searched in full at every node

#include <stdbool.h>
#include <stddef.h>

struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
};

static bool all_below(struct TreeNode *node, int limit) {
    return node == NULL ||
           (node->val < limit && all_below(node->left, limit) && all_below(node->right, limit));
}

static bool all_above(struct TreeNode *node, int limit) {
    return node == NULL ||
           (node->val > limit && all_above(node->left, limit) && all_above(node->right, limit));
}

bool isValidBST(struct TreeNode *root) {
    return root == NULL || (all_below(root->left, root->val) && all_above(root->right, root->val) &&
                            isValidBST(root->left) && isValidBST(root->right));
}

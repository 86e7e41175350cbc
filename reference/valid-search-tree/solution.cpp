#include <climits>

struct TreeNode {
    int val;
    TreeNode *left;
    TreeNode *right;
    TreeNode(int val = 0, TreeNode *left = nullptr, TreeNode *right = nullptr)
        : val(val), left(left), right(right) {}
};

class Solution {
public:
    bool isValidBST(TreeNode *root) {
        // The limits are wider than an int, since a node may hold any int.
        return fits(root, LLONG_MIN, LLONG_MAX);
    }

private:
    // Is this a search tree with every value strictly between the limits?
    static bool fits(const TreeNode *node, long long low, long long high) {
        if (node == nullptr) return true;
        return low < node->val && node->val < high &&
               fits(node->left, low, node->val) &&
               fits(node->right, node->val, high);
    }
};

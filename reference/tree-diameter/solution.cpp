#include <algorithm>

struct TreeNode {
    int val;
    TreeNode *left;
    TreeNode *right;
    TreeNode(int val = 0, TreeNode *left = nullptr, TreeNode *right = nullptr)
        : val(val), left(left), right(right) {}
};

class Solution {
public:
    int diameterOfBinaryTree(TreeNode *root) {
        int longest = 0;
        depth(root, longest);
        return longest;
    }

private:
    // Returns the depth of this subtree, and notes the longest path that turns at its root.
    static int depth(const TreeNode *node, int &longest) {
        if (node == nullptr) return 0;
        int left = depth(node->left, longest);
        int right = depth(node->right, longest);
        longest = std::max(longest, left + right);
        return 1 + std::max(left, right);
    }
};

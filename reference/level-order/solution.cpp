#include <vector>

struct TreeNode {
    int val;
    TreeNode *left;
    TreeNode *right;
    TreeNode(int val = 0, TreeNode *left = nullptr, TreeNode *right = nullptr)
        : val(val), left(left), right(right) {}
};

class Solution {
public:
    std::vector<std::vector<int>> levelOrder(TreeNode *root) {
        std::vector<std::vector<int>> rows;
        std::vector<TreeNode *> level;
        if (root != nullptr) level.push_back(root);
        while (!level.empty()) {
            std::vector<int> row;
            std::vector<TreeNode *> children;
            for (TreeNode *node : level) {
                row.push_back(node->val);
                if (node->left != nullptr) children.push_back(node->left);
                if (node->right != nullptr) children.push_back(node->right);
            }
            rows.push_back(row);
            level = children;
        }
        return rows;
    }
};

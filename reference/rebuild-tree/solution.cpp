#include <unordered_map>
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
    TreeNode *buildTree(const std::vector<int> &preorder, const std::vector<int> &inorder) {
        int count = inorder.size();
        for (int position = 0; position < count; ++position) {
            position_of[inorder[position]] = position;
        }
        next_root = 0;
        return build(preorder, 0, count);
    }

private:
    // Builds the subtree whose values stand in inorder from start to just before end.
    TreeNode *build(const std::vector<int> &preorder, int start, int end) {
        if (start == end) return nullptr;
        TreeNode *node = new TreeNode(preorder[next_root]);
        ++next_root;
        int middle = position_of[node->val];
        // The left side comes first, since that is the order in which preorder lists them.
        node->left = build(preorder, start, middle);
        node->right = build(preorder, middle + 1, end);
        return node;
    }

    std::unordered_map<int, int> position_of;
    int next_root = 0;
};

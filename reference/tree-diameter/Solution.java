class Solution {
    private int longest;

    public int diameterOfBinaryTree(TreeNode root) {
        longest = 0;
        depth(root);
        return longest;
    }

    // Returns the depth of this subtree, and notes the longest path that turns at its root.
    private int depth(TreeNode node) {
        if (node == null) return 0;
        int left = depth(node.left);
        int right = depth(node.right);
        longest = Math.max(longest, left + right);
        return 1 + Math.max(left, right);
    }
}

class Solution {
    public boolean isValidBST(TreeNode root) {
        // The limits are wider than an int, since a node may hold any int.
        return fits(root, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    // Is this a search tree with every value strictly between the limits?
    private boolean fits(TreeNode node, long low, long high) {
        if (node == null) return true;
        if (node.val <= low || node.val >= high) return false;
        return fits(node.left, low, node.val) && fits(node.right, node.val, high);
    }
}

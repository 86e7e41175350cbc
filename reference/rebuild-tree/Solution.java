import java.util.HashMap;
import java.util.Map;

class Solution {
    private final Map<Integer, Integer> positionOf = new HashMap<>();
    private int nextRoot;

    public TreeNode buildTree(int[] preorder, int[] inorder) {
        for (int position = 0; position < inorder.length; position++) {
            positionOf.put(inorder[position], position);
        }
        nextRoot = 0;
        return build(preorder, 0, inorder.length);
    }

    // Builds the subtree whose values stand in inorder from start to just before end.
    private TreeNode build(int[] preorder, int start, int end) {
        if (start == end) return null;
        TreeNode node = new TreeNode(preorder[nextRoot]);
        nextRoot++;
        int middle = positionOf.get(node.val);
        // The left side comes first, since that is the order in which preorder lists them.
        node.left = build(preorder, start, middle);
        node.right = build(preorder, middle + 1, end);
        return node;
    }
}

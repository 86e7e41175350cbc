import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

class Solution {
    public List<List<Integer>> levelOrder(TreeNode root) {
        List<List<Integer>> rows = new ArrayList<>();
        Queue<TreeNode> waiting = new ArrayDeque<>();
        if (root != null) waiting.add(root);
        while (!waiting.isEmpty()) {
            // Just now the queue holds one whole level, and nothing else.
            int width = waiting.size();
            List<Integer> row = new ArrayList<>();
            for (int i = 0; i < width; i++) {
                TreeNode node = waiting.remove();
                row.add(node.val);
                if (node.left != null) waiting.add(node.left);
                if (node.right != null) waiting.add(node.right);
            }
            rows.add(row);
        }
        return rows;
    }
}

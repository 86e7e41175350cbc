class Solution {
    int echoInt(int value) {
        return value;
    }

    long echoLong(long value) {
        return value;
    }

    double echoDouble(double value) {
        return value;
    }

    boolean echoBool(boolean value) {
        return value;
    }

    char echoChar(char value) {
        return value;
    }

    String echoString(String value) {
        return value;
    }

    long[] echoLongs(long[] value) {
        return value;
    }

    List<Boolean> echoBools(List<Boolean> value) {
        return value;
    }

    char[][] echoCharGrid(char[][] value) {
        return value;
    }

    List<double[]> echoDoubleGrid(List<double[]> value) {
        return value;
    }

    List<List<String>> echoStringGrid(List<List<String>> value) {
        return value;
    }

    int[][][] echoCube(int[][][] value) {
        return value;
    }

    ListNode echoList(ListNode value) {
        return value;
    }

    TreeNode echoTree(TreeNode value) {
        return value;
    }

    ListNode[] echoLists(ListNode[] value) {
        return value;
    }

    List<TreeNode> echoTrees(List<TreeNode> value) {
        return value;
    }

    List<Integer> listValues(ListNode head) {
        List<Integer> values = new ArrayList<>();
        for (ListNode node = head; node != null; node = node.next) values.add(node.val);
        return values;
    }

    List<Integer> inorder(TreeNode root) {
        if (root == null) return new ArrayList<>();
        List<Integer> values = inorder(root.left);
        values.add(root.val);
        values.addAll(inorder(root.right));
        return values;
    }

    TreeNode fork(int value, TreeNode left, TreeNode right) {
        return new TreeNode(value, left, right);
    }

    int[] upTo(int n) {
        return IntStream.range(0, n).toArray();
    }

    int answer() {
        return 42;
    }
}

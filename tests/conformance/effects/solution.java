class Solution {
    void reverseAll(List<Integer> nums) {
        Collections.reverse(nums);
    }

    void fillRow(int row, char[][] grid) {
        Arrays.fill(grid[row], '#');
    }

    int zeroNegatives(long[] nums) {
        int count = 0;
        for (int i = 0; i < nums.length; i++) {
            if (nums[i] < 0) {
                nums[i] = 0;
                count++;
            }
        }
        return count;
    }

    void dropSecond(ListNode head) {
        head.next = head.next.next;
    }

    void mirror(TreeNode root) {
        if (root == null) return;
        TreeNode left = root.left;
        root.left = root.right;
        root.right = left;
        mirror(root.left);
        mirror(root.right);
    }

    void countDown(int n) {
        for (int i = n; i > 0; i--) System.out.println(i);
    }

    int noisyDouble(int n) {
        System.out.print("debugging");
        return 2 * n;
    }

    // Wrong on purpose: it should change its argument.
    int[] negateInPlace(int[] nums) {
        return Arrays.stream(nums).map(n -> -n).toArray();
    }

    // Wrong on purpose: it should return a list.
    void negatedCopy(int[] nums) {
        for (int i = 0; i < nums.length; i++) nums[i] = -nums[i];
    }

    // Wrong on purpose: the third node leads back to the second.
    ListNode ring(ListNode head) {
        head.next.next.next = head.next;
        return head;
    }

    // Wrong on purpose: the left child's right child is the root.
    TreeNode knot(TreeNode root) {
        root.left.right = root;
        return root;
    }

    TreeNode twins(TreeNode child) {
        return new TreeNode(0, child, child);
    }

    // Crashes on an empty list.
    int firstValue(ListNode head) {
        return head.val;
    }

    int unwritten(int n) {
        return 0;
    }
}

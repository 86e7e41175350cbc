class Solution {
    public ListNode middleNode(ListNode head) {
        // When fast has gone the whole way, slow has gone half of it.
        ListNode slow = head;
        ListNode fast = head;
        while (fast != null && fast.next != null) {
            slow = slow.next;
            fast = fast.next.next;
        }
        return slow;
    }
}

class Solution {
    public ListNode removeNthFromEnd(ListNode head, int n) {
        // With a spare node in front, the head is removed like any other node.
        ListNode beforeHead = new ListNode(0, head);
        ListNode front = beforeHead;
        ListNode back = beforeHead;
        for (int step = 0; step < n; step++) front = front.next;
        while (front.next != null) {
            front = front.next;
            back = back.next;
        }
        back.next = back.next.next;
        return beforeHead.next;
    }
}

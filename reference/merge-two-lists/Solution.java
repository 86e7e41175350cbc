class Solution {
    public ListNode mergeTwoLists(ListNode first, ListNode second) {
        // A spare node in front gives the real head something to be linked from.
        ListNode beforeHead = new ListNode();
        ListNode tail = beforeHead;
        while (first != null && second != null) {
            if (first.val <= second.val) {
                tail.next = first;
                first = first.next;
            } else {
                tail.next = second;
                second = second.next;
            }
            tail = tail.next;
        }
        tail.next = first != null ? first : second;
        return beforeHead.next;
    }
}

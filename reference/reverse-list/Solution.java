class Solution {
    public ListNode reverseList(ListNode head) {
        ListNode previous = null;
        ListNode current = head;
        while (current != null) {
            ListNode following = current.next; // The next line overwrites this link.
            current.next = previous;
            previous = current;
            current = following;
        }
        return previous;
    }
}

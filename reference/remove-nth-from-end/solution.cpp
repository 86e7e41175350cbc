struct ListNode {
    int val;
    ListNode *next;
    ListNode(int val = 0, ListNode *next = nullptr) : val(val), next(next) {}
};

class Solution {
public:
    ListNode *removeNthFromEnd(ListNode *head, int n) {
        // With a spare node in front, the head is removed like any other node.
        ListNode before_head(0, head);
        ListNode *front = &before_head;
        ListNode *back = &before_head;
        for (int step = 0; step < n; ++step) front = front->next;
        while (front->next != nullptr) {
            front = front->next;
            back = back->next;
        }
        ListNode *removed = back->next;
        back->next = removed->next;
        delete removed;
        return before_head.next;
    }
};

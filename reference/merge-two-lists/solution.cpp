struct ListNode {
    int val;
    ListNode *next;
    ListNode(int val = 0, ListNode *next = nullptr) : val(val), next(next) {}
};

class Solution {
public:
    ListNode *mergeTwoLists(ListNode *first, ListNode *second) {
        // A spare node in front gives the real head something to be linked from.
        ListNode before_head;
        ListNode *tail = &before_head;
        while (first != nullptr && second != nullptr) {
            if (first->val <= second->val) {
                tail->next = first;
                first = first->next;
            } else {
                tail->next = second;
                second = second->next;
            }
            tail = tail->next;
        }
        tail->next = first != nullptr ? first : second;
        return before_head.next;
    }
};

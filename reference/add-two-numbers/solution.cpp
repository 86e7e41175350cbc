struct ListNode {
    int val;
    ListNode *next;
    ListNode(int val = 0, ListNode *next = nullptr) : val(val), next(next) {}
};

class Solution {
public:
    ListNode *addTwoNumbers(ListNode *first, ListNode *second) {
        ListNode before_head;
        ListNode *tail = &before_head;
        int carry = 0;
        while (first != nullptr || second != nullptr || carry > 0) {
            int total = carry;
            if (first != nullptr) {
                total += first->val;
                first = first->next;
            }
            if (second != nullptr) {
                total += second->val;
                second = second->next;
            }
            carry = total / 10;
            tail->next = new ListNode(total % 10);
            tail = tail->next;
        }
        return before_head.next;
    }
};

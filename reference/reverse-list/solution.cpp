struct ListNode {
    int val;
    ListNode *next;
    ListNode(int val = 0, ListNode *next = nullptr) : val(val), next(next) {}
};

class Solution {
public:
    ListNode *reverseList(ListNode *head) {
        ListNode *previous = nullptr;
        ListNode *current = head;
        while (current != nullptr) {
            ListNode *following = current->next;  // The next line overwrites this link.
            current->next = previous;
            previous = current;
            current = following;
        }
        return previous;
    }
};

// verdict: time-limit
// advice: the list is walked to its end once for every node

#include <stddef.h>

struct ListNode {
    int val;
    struct ListNode *next;
};

struct ListNode *reverseList(struct ListNode *head) {
    if (head == NULL || head->next == NULL) return head;
    struct ListNode *rest = reverseList(head->next);
    struct ListNode *last = rest;
    while (last->next != NULL) last = last->next;
    last->next = head;
    head->next = NULL;
    return rest;
}

// verdict: time-limit
// advice: the search for each node's place starts again at the head

#include <stddef.h>

struct ListNode {
    int val;
    struct ListNode *next;
};

struct ListNode *mergeTwoLists(struct ListNode *first, struct ListNode *second) {
    struct ListNode spare = {0, first};
    while (second != NULL) {
        struct ListNode *node = second, *place = &spare;
        second = second->next;
        while (place->next != NULL && place->next->val <= node->val) place = place->next;
        node->next = place->next;
        place->next = node;
    }
    return spare.next;
}

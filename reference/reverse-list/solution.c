#include <stddef.h>

struct ListNode {
    int val;
    struct ListNode *next;
};

struct ListNode *reverseList(struct ListNode *head) {
    struct ListNode *previous = NULL;
    struct ListNode *current = head;
    while (current != NULL) {
        /* Save the link before it is overwritten. */
        struct ListNode *following = current->next;
        current->next = previous;
        previous = current;
        current = following;
    }
    return previous;
}

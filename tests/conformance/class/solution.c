#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int capacity, count;
    char **items;
} Inbox;

static int made;

Inbox *inboxCreate(int capacity) {
    Inbox *obj = malloc(sizeof *obj);
    *obj = (Inbox){capacity, 0, malloc((capacity + 1) * sizeof(char *))};
    made++;
    return obj;
}

char *inboxRemoveOldest(Inbox *obj) {
    char *oldest = obj->items[0];
    memmove(obj->items, obj->items + 1, --obj->count * sizeof(char *));
    return oldest;
}

void inboxAdd(Inbox *obj, char *subject) {
    obj->items[obj->count++] = strdup(subject);
    if (obj->count > obj->capacity) free(inboxRemoveOldest(obj));
}

int inbox_add_all(Inbox *obj, char **subjects, int subjectsSize) {
    for (int i = 0; i < subjectsSize; i++) inboxAdd(obj, subjects[i]);
    return obj->count;
}

char **inboxSubjects(Inbox *obj, int *returnSize) {
    *returnSize = obj->count;
    return obj->items;
}

struct ListNode *inboxLengths(Inbox *obj) {
    struct ListNode *head = NULL;
    for (int i = obj->count - 1; i >= 0; i--) {
        struct ListNode *node = malloc(sizeof *node);
        *node = (struct ListNode){strlen(obj->items[i]), head};
        head = node;
    }
    return head;
}

void inboxShow(Inbox *obj) {
    for (int i = 0; i < obj->count; i++) puts(obj->items[i]);
}

int inbox_inboxes_made(Inbox *obj) { return made; }

// Crashes on an empty list.
int inbox_first_value(Inbox *obj, struct ListNode *head) { return head->val; }

void inboxFree(Inbox *obj) {
    for (int i = 0; i < obj->count; i++) free(obj->items[i]);
    free(obj->items);
    free(obj);
}

from __future__ import annotations


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def merge_two_lists(first: ListNode | None, second: ListNode | None) -> ListNode | None:
    # A spare node in front gives the real head something to be linked from.
    before_head = tail = ListNode()
    while first and second:
        if first.val <= second.val:
            smaller, first = first, first.next
        else:
            smaller, second = second, second.next
        tail.next = smaller
        tail = smaller
    tail.next = first or second
    return before_head.next

from __future__ import annotations


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def reverse_list(head: ListNode | None) -> ListNode | None:
    previous = None
    current = head
    while current:
        following = current.next  # The next line overwrites this link.
        current.next = previous
        previous = current
        current = following
    return previous

from __future__ import annotations


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def remove_nth_from_end(head: ListNode | None, n: int) -> ListNode | None:
    # With a spare node in front, the head is removed like any other node.
    before_head = ListNode(0, head)
    front = back = before_head
    for _ in range(n):
        assert front.next, "the list has at least n nodes"
        front = front.next
    while front.next and back.next:
        front = front.next
        back = back.next
    assert back.next, "back is n nodes behind front"
    back.next = back.next.next
    return before_head.next

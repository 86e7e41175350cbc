# verdict: wrong-answer
# advice: the old head is returned even when it is the node to remove


def remove_nth_from_end(head, n):
    front = back = ListNode(0, head)
    for _ in range(n):
        front = front.next
    while front.next:
        front, back = front.next, back.next
    back.next = back.next.next
    return head

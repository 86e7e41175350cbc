# verdict: wrong-answer
# advice: where two nodes share the middle, the earlier is returned; the later is wanted


def middle_node(head):
    slow = fast = head
    while fast.next and fast.next.next:
        slow = slow.next
        fast = fast.next.next
    return slow

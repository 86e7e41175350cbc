# verdict: wrong-answer
# advice: the node returned has lost its link to the rest; return the list's own node, unchanged


def middle_node(head):
    slow = fast = head
    while fast and fast.next:
        slow = slow.next
        fast = fast.next.next
    return ListNode(slow.val)

# verdict: wrong-answer
# advice: the answer starts with an extra 0; return the node after the spare one


def merge_two_lists(first, second):
    spare = tail = ListNode()
    while first and second:
        if first.val <= second.val:
            tail.next = first
            first = first.next
        else:
            tail.next = second
            second = second.next
        tail = tail.next
    tail.next = first or second
    return spare

# verdict: wrong-answer
# advice: when one list runs out, what is left of the other must still be attached


def merge_two_lists(first, second):
    spare = tail = ListNode()
    while first and second:
        if first.val <= second.val:
            tail.next = ListNode(first.val)
            first = first.next
        else:
            tail.next = ListNode(second.val)
            second = second.next
        tail = tail.next
    return spare.next

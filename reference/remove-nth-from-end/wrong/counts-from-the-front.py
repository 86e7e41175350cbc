# verdict: wrong-answer
# advice: n is counted from the front of the list; it must be counted from the end


def remove_nth_from_end(head, n):
    spare = before = ListNode(0, head)
    for _ in range(n - 1):
        before = before.next
    before.next = before.next.next
    return spare.next

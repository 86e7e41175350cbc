# verdict: wrong-answer
# advice: a carry that is left when both lists have ended needs a node of its own


def add_two_numbers(first, second):
    spare = tail = ListNode()
    carry = 0
    while first or second:
        total = carry + (first.val if first else 0) + (second.val if second else 0)
        carry = total // 10
        tail.next = ListNode(total % 10)
        tail = tail.next
        first = first.next if first else None
        second = second.next if second else None
    return spare.next

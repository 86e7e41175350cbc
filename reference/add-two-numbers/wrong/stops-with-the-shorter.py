# verdict: wrong-answer
# advice: the loop ends with the shorter list; go on while either list has digits


def add_two_numbers(first, second):
    spare = tail = ListNode()
    carry = 0
    while first and second:
        total = carry + first.val + second.val
        carry = total // 10
        tail.next = ListNode(total % 10)
        tail, first, second = tail.next, first.next, second.next
    if carry:
        tail.next = ListNode(carry)
    return spare.next

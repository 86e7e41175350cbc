# verdict: wrong-answer
# advice: the last node is left out; loop until the current node is null, not until its `next` is


def reverse_list(head):
    previous, current = None, head
    while current and current.next:
        following = current.next
        current.next = previous
        previous, current = current, following
    return previous

# verdict: wrong-answer
# advice: only the old first node comes back; return the new head, and save each link before you change it


def reverse_list(head):
    previous, current = None, head
    while current:
        following = current.next
        current.next = previous
        previous, current = current, following
    return head

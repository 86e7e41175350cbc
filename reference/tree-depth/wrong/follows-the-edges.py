# verdict: wrong-answer
# advice: only the leftmost and rightmost ways down are measured; the longest may turn


def max_depth(root):
    left = right = 0
    node = root
    while node:
        left, node = left + 1, node.left
    node = root
    while node:
        right, node = right + 1, node.right
    return max(left, right)

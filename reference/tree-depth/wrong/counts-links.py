# verdict: wrong-answer
# advice: the links on the way down are counted, not the nodes; a lone node has depth 1


def max_depth(root):
    if root is None or (root.left is None and root.right is None):
        return 0
    return 1 + max(max_depth(root.left), max_depth(root.right))

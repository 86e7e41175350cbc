# verdict: wrong-answer
# advice: the two sides are added, which counts every node; take the deeper side only


def max_depth(root):
    if root is None:
        return 0
    return 1 + max_depth(root.left) + max_depth(root.right)

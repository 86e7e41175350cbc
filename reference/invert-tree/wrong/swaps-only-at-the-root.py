# verdict: wrong-answer
# advice: only the root's children change places; every node below must swap its own too


def invert_tree(root):
    if root:
        root.left, root.right = root.right, root.left
    return root

# verdict: wrong-answer
# advice: a node with one child is left as it is; that child must change sides too


def invert_tree(root):
    if root is None:
        return None
    if root.left and root.right:
        root.left, root.right = root.right, root.left
    invert_tree(root.left)
    invert_tree(root.right)
    return root

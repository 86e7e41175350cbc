# verdict: wrong-answer
# advice: a node may hold the least or greatest 32-bit integer, so the first limits must lie beyond those


def is_valid_bst(root, low=-(2**31), high=2**31 - 1):
    if root is None:
        return True
    return (
        low < root.val < high
        and is_valid_bst(root.left, low, root.val)
        and is_valid_bst(root.right, root.val, high)
    )

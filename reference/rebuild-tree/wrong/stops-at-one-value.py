# verdict: wrong-answer
# advice: the leaves are missing; a piece with one value is still a node, and only an empty piece is null


def build_tree(preorder, inorder):
    def build(first, start, last):
        if start >= last:
            return None
        middle = inorder.index(preorder[first])
        left = build(first + 1, start, middle - 1)
        right = build(first + 1 + middle - start, middle + 1, last)
        return TreeNode(preorder[first], left, right)

    return build(0, 0, len(inorder) - 1)

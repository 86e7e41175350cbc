# verdict: wrong-answer
# advice: values are placed by size, as in a search tree; only their positions in inorder say left or right


def build_tree(preorder, inorder):
    if not preorder:
        return None
    root = preorder[0]
    smaller = [value for value in preorder if value < root]
    larger = [value for value in preorder if value > root]
    return TreeNode(root, build_tree(smaller, inorder), build_tree(larger, inorder))

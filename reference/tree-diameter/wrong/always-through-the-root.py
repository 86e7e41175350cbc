# verdict: wrong-answer
# advice: only paths through the root are tried; the longest may turn at any node


def depth(node):
    return 1 + max(depth(node.left), depth(node.right)) if node else 0


def diameter_of_binary_tree(root):
    return depth(root.left) + depth(root.right)

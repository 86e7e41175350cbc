# verdict: wrong-answer
# advice: the nodes on the path are counted; its length is its links, which are one fewer


def diameter_of_binary_tree(root):
    longest = 0

    def depth(node):
        nonlocal longest
        if node is None:
            return 0
        left, right = depth(node.left), depth(node.right)
        longest = max(longest, left + right + 1)
        return 1 + max(left, right)

    depth(root)
    return longest

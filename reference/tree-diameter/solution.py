from __future__ import annotations


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


def measure(node: TreeNode | None) -> tuple[int, int]:
    """Return the depth of this subtree, and the longest path inside it."""
    if node is None:
        return 0, 0
    left_depth, left_longest = measure(node.left)
    right_depth, right_longest = measure(node.right)
    longest = max(left_longest, right_longest, left_depth + right_depth)
    return 1 + max(left_depth, right_depth), longest


def diameter_of_binary_tree(root: TreeNode | None) -> int:
    _, longest = measure(root)
    return longest

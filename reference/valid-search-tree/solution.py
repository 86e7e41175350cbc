from __future__ import annotations

import math


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


def fits(node: TreeNode | None, low: float, high: float) -> bool:
    """Is this a search tree with every value strictly between the limits?"""
    if node is None:
        return True
    return (
        low < node.val < high
        and fits(node.left, low, node.val)
        and fits(node.right, node.val, high)
    )


def is_valid_bst(root: TreeNode | None) -> bool:
    return fits(root, -math.inf, math.inf)

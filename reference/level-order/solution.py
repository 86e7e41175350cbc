from __future__ import annotations


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


def level_order(root: TreeNode | None) -> list[list[int]]:
    rows = []
    level = [root] if root else []
    while level:
        rows.append([node.val for node in level])
        children = []
        for node in level:
            if node.left:
                children.append(node.left)
            if node.right:
                children.append(node.right)
        level = children
    return rows

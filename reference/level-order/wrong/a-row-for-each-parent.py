# verdict: wrong-answer
# advice: each node's children get a row of their own; all nodes at one depth share a row


def level_order(root):
    if root is None:
        return []
    rows, waiting = [[root.val]], [root]
    while waiting:
        node = waiting.pop(0)
        children = [child for child in (node.left, node.right) if child]
        if children:
            rows.append([child.val for child in children])
        waiting += children
    return rows

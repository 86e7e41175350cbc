# verdict: wrong-answer
# advice: the null children of the last level make an empty row; leave it out


def level_order(root):
    rows, level = [], [root]
    while level:
        nodes = [node for node in level if node]
        rows.append([node.val for node in nodes])
        level = [child for node in nodes for child in (node.left, node.right)]
    return rows

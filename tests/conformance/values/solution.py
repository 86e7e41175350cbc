def echoInt(value):
    return value


def echoLong(value):
    return value


def echoDouble(value):
    return value


def echoBool(value):
    return value


def echoChar(value):
    return value


def echoString(value):
    return value


def echoLongs(value):
    return value


def echoBools(value):
    return value


def echoCharGrid(value):
    return value


def echoDoubleGrid(value):
    return value


def echoStringGrid(value):
    return value


def echoCube(value):
    return value


def echoList(value):
    return value


def echoTree(value):
    return value


def echoLists(value):
    return value


def echoTrees(value):
    return value


def listValues(head):
    values = []
    while head:
        values.append(head.val)
        head = head.next
    return values


def inorder(root):
    return inorder(root.left) + [root.val] + inorder(root.right) if root else []


def fork(value, left, right):
    return TreeNode(value, left, right)


def upTo(n):
    return list(range(n))


def answer():
    return 42

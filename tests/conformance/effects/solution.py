def reverseAll(nums):
    nums.reverse()


def fillRow(row, grid):
    grid[row] = ["#"] * len(grid[row])


def zeroNegatives(nums):
    count = sum(n < 0 for n in nums)
    nums[:] = [max(n, 0) for n in nums]
    return count


def dropSecond(head):
    head.next = head.next.next


def mirror(root):
    if root:
        root.left, root.right = root.right, root.left
        mirror(root.left)
        mirror(root.right)


def countDown(n):
    for i in range(n, 0, -1):
        print(i)


def noisyDouble(n):
    print("debugging", end="")
    return 2 * n


# Wrong on purpose: it should change its argument.
def negateInPlace(nums):
    return [-n for n in nums]


# Wrong on purpose: it should return a list.
def negatedCopy(nums):
    nums[:] = [-n for n in nums]


# Wrong on purpose: the third node leads back to the second.
def ring(head):
    head.next.next.next = head.next
    return head


# Wrong on purpose: the left child's right child is the root.
def knot(root):
    root.left.right = root
    return root


def twins(child):
    return TreeNode(0, child, child)


# Crashes on an empty list.
def firstValue(head):
    return head.val


def unwritten(n):
    pass

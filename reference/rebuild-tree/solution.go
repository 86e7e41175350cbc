package main

type TreeNode struct {
	Val   int
	Left  *TreeNode
	Right *TreeNode
}

func BuildTree(preorder []int, inorder []int) *TreeNode {
	positionOf := make(map[int]int)
	for position, value := range inorder {
		positionOf[value] = position
	}
	nextRoot := 0

	// build makes the subtree whose values are inorder[start:end].
	var build func(start, end int) *TreeNode
	build = func(start, end int) *TreeNode {
		if start == end {
			return nil
		}
		node := &TreeNode{Val: preorder[nextRoot]}
		nextRoot++
		middle := positionOf[node.Val]
		// Left first, since that is the order in which preorder lists them.
		node.Left = build(start, middle)
		node.Right = build(middle+1, end)
		return node
	}
	return build(0, len(inorder))
}

package main

func echoInt(value int) int { return value }

func echoLong(value int64) int64 { return value }

func echoDouble(value float64) float64 { return value }

func echoBool(value bool) bool { return value }

func echoChar(value byte) byte { return value }

func echoString(value string) string { return value }

func echoLongs(value []int64) []int64 { return value }

func echoBools(value []bool) []bool { return value }

func echoCharGrid(value [][]byte) [][]byte { return value }

func echoDoubleGrid(value [][]float64) [][]float64 { return value }

func echoStringGrid(value [][]string) [][]string { return value }

func echoCube(value [][][]int) [][][]int { return value }

func echoList(value *ListNode) *ListNode { return value }

func echoTree(value *TreeNode) *TreeNode { return value }

func echoLists(value []*ListNode) []*ListNode { return value }

func echoTrees(value []*TreeNode) []*TreeNode { return value }

func listValues(head *ListNode) (values []int) {
	for ; head != nil; head = head.Next {
		values = append(values, head.Val)
	}
	return values
}

func inorder(root *TreeNode) []int {
	if root == nil {
		return nil
	}
	return append(append(inorder(root.Left), root.Val), inorder(root.Right)...)
}

func fork(value int, left, right *TreeNode) *TreeNode { return &TreeNode{value, left, right} }

func upTo(n int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = i
	}
	return values
}

func answer() int { return 42 }

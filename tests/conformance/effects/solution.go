package main

import "fmt"

func reverseAll(nums []int) {
	for i, j := 0, len(nums)-1; i < j; i, j = i+1, j-1 {
		nums[i], nums[j] = nums[j], nums[i]
	}
}

func fillRow(row int, grid [][]byte) {
	for i := range grid[row] {
		grid[row][i] = '#'
	}
}

func zeroNegatives(nums []int64) (count int) {
	for i, n := range nums {
		if n < 0 {
			nums[i] = 0
			count++
		}
	}
	return count
}

func dropSecond(head *ListNode) { head.Next = head.Next.Next }

func mirror(root *TreeNode) {
	if root != nil {
		root.Left, root.Right = root.Right, root.Left
		mirror(root.Left)
		mirror(root.Right)
	}
}

func countDown(n int) {
	for ; n > 0; n-- {
		fmt.Println(n)
	}
}

func noisyDouble(n int) int {
	fmt.Print("debugging")
	return 2 * n
}

// Wrong on purpose: it should change its argument.
func negateInPlace(nums []int) (negated []int) {
	for _, n := range nums {
		negated = append(negated, -n)
	}
	return negated
}

// Wrong on purpose: it should return a list.
func negatedCopy(nums []int) { copy(nums, negateInPlace(nums)) }

// Wrong on purpose: the third node leads back to the second.
func ring(head *ListNode) *ListNode {
	head.Next.Next.Next = head.Next
	return head
}

// Wrong on purpose: the left child's right child is the root.
func knot(root *TreeNode) *TreeNode {
	root.Left.Right = root
	return root
}

func twins(child *TreeNode) *TreeNode { return &TreeNode{Left: child, Right: child} }

// Crashes on an empty list.
func firstValue(head *ListNode) int { return head.Val }

func unwritten(n int) int { panic("not implemented") }

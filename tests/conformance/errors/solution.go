package main

import "fmt"

func half(n int) (int, error) {
	if n%2 != 0 {
		return 0, fmt.Errorf("%d is %q", n, "odd")
	}
	return n / 2, nil
}

func requirePositive(n int) {
	if n <= 0 {
		panic("not positive")
	}
}

// Crashes on an empty list.
func firstValue(head *ListNode) int { return head.Val }

func unwritten(n int) int { panic("not implemented") }

func refuse(message string) { panic(message) }

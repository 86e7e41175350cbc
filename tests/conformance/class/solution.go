package main

import "fmt"

var made int

type Inbox struct {
	capacity int
	items    []string
}

func Constructor(capacity int) Inbox {
	made++
	return Inbox{capacity: capacity}
}

func (in *Inbox) Add(subject string) {
	in.items = append(in.items, subject)
	if len(in.items) > in.capacity {
		in.RemoveOldest()
	}
}

func (in *Inbox) AddAll(subjects ...string) int {
	for _, subject := range subjects {
		in.Add(subject)
	}
	return len(in.items)
}

func (in *Inbox) RemoveOldest() (oldest string) {
	oldest, in.items = in.items[0], in.items[1:]
	return oldest
}

// The list itself, which later calls change.
func (in Inbox) Subjects() []string { return in.items }

func (in *Inbox) Lengths() (head *ListNode) {
	for i := len(in.items) - 1; i >= 0; i-- {
		head = &ListNode{len(in.items[i]), head}
	}
	return head
}

func (in *Inbox) show() {
	for _, subject := range in.items {
		fmt.Println(subject)
	}
}

func (in *Inbox) inboxes_made() int { return made }

// Crashes on an empty list.
func (in *Inbox) FirstValue(head *ListNode) int { return head.Val }

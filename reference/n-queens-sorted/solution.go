package main

import (
	"sort"
	"strings"
)

// lines records the columns and diagonals that already hold a queen.
type lines struct {
	size                     int
	columns, falling, rising []bool
}

func newLines(size int) *lines {
	return &lines{
		size:    size,
		columns: make([]bool, size),
		falling: make([]bool, 2*size-1),
		rising:  make([]bool, 2*size-1),
	}
}

func (l *lines) isSafe(row, column int) bool {
	return !l.columns[column] &&
		!l.falling[row-column+l.size-1] &&
		!l.rising[row+column]
}

func (l *lines) mark(row, column int, taken bool) {
	l.columns[column] = taken
	l.falling[row-column+l.size-1] = taken
	l.rising[row+column] = taken
}

func NonAttackingQueenBoards(n int) [][]string {
	used := newLines(n)
	board := make([]string, n)
	found := [][]string{}

	var collectFrom func(row int)
	collectFrom = func(row int) {
		if row == n {
			found = append(found, append([]string(nil), board...))
			return
		}
		for column := 0; column < n; column++ {
			if !used.isSafe(row, column) {
				continue
			}
			board[row] = strings.Repeat(".", column) + "Q" + strings.Repeat(".", n-column-1)
			used.mark(row, column, true)
			collectFrom(row + 1)
			used.mark(row, column, false)
		}
	}

	collectFrom(0)
	// Rows are equally long, so joined boards compare row by row.
	sort.Slice(found, func(i, j int) bool {
		return strings.Join(found[i], "") < strings.Join(found[j], "")
	})
	return found
}

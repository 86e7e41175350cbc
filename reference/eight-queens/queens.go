package main

import (
	"fmt"
	"strings"
)

const size = 8

// queens[row] is the column of that row's queen.
func isSafe(queens []int, row, column int) bool {
	for earlier, other := range queens[:row] {
		distance := row - earlier
		if other == column || other == column-distance || other == column+distance {
			return false
		}
	}
	return true
}

// placeFrom fills this row and those below it, if that can be done.
func placeFrom(queens []int, row int) bool {
	if row == size {
		return true
	}
	for column := 0; column < size; column++ {
		if !isSafe(queens, row, column) {
			continue
		}
		queens[row] = column
		if placeFrom(queens, row+1) {
			return true
		}
	}
	return false
}

func printBoard(queens []int) {
	for _, queen := range queens {
		after := len(queens) - queen - 1
		fmt.Println(strings.Repeat("0 ", queen) + "1" + strings.Repeat(" 0", after))
	}
}

func main() {
	queens := make([]int, size)
	if placeFrom(queens, 0) {
		printBoard(queens)
	}
}

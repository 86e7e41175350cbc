package main

import (
	"fmt"
	"log"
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

// placeFrom fills this row and those below it, if that can be done.
func placeFrom(row int, used *lines, queens []int) bool {
	if row == used.size {
		return true
	}
	for column := 0; column < used.size; column++ {
		if !used.isSafe(row, column) {
			continue
		}
		queens[row] = column
		used.mark(row, column, true)
		if placeFrom(row+1, used, queens) {
			return true
		}
		used.mark(row, column, false)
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
	var n int
	if _, err := fmt.Scan(&n); err != nil {
		log.Fatal(err)
	}
	queens := make([]int, n) // the column of each row's queen
	if placeFrom(0, newLines(n), queens) {
		printBoard(queens)
	} else {
		fmt.Println("no solution")
	}
}

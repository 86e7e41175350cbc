package main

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

// countFrom counts the ways to fill this row and those below it.
func countFrom(row int, used *lines) int {
	if row == used.size {
		return 1
	}
	total := 0
	for column := 0; column < used.size; column++ {
		if !used.isSafe(row, column) {
			continue
		}
		used.mark(row, column, true)
		total += countFrom(row+1, used)
		used.mark(row, column, false)
	}
	return total
}

func NonAttackingQueens(n int) int {
	return countFrom(0, newLines(n))
}

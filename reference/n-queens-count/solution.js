/** The columns and diagonals that already hold a queen. */
class Lines {
  constructor(size) {
    this.size = size;
    this.columns = Array(size).fill(false);
    this.falling = Array(2 * size - 1).fill(false);
    this.rising = Array(2 * size - 1).fill(false);
  }

  isSafe(row, column) {
    return (
      !this.columns[column] &&
      !this.falling[row - column + this.size - 1] &&
      !this.rising[row + column]
    );
  }

  mark(row, column, taken) {
    this.columns[column] = taken;
    this.falling[row - column + this.size - 1] = taken;
    this.rising[row + column] = taken;
  }
}

/** Counts the ways to fill this row and those below it. */
function countFrom(row, lines) {
  if (row === lines.size) return 1;
  let total = 0;
  for (let column = 0; column < lines.size; column++) {
    if (!lines.isSafe(row, column)) continue;
    lines.mark(row, column, true);
    total += countFrom(row + 1, lines);
    lines.mark(row, column, false);
  }
  return total;
}

function nonAttackingQueens(n) {
  return countFrom(0, new Lines(n));
}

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

function nonAttackingQueenBoards(n) {
  const lines = new Lines(n);
  const board = [];
  const found = [];

  function collectFrom(row) {
    if (row === n) {
      found.push([...board]);
      return;
    }
    for (let column = 0; column < n; column++) {
      if (!lines.isSafe(row, column)) continue;
      board.push(".".repeat(column) + "Q" + ".".repeat(n - column - 1));
      lines.mark(row, column, true);
      collectFrom(row + 1);
      lines.mark(row, column, false);
      board.pop();
    }
  }

  collectFrom(0);
  // Rows are equally long, so joined boards compare row by row.
  return found.sort((a, b) => (a.join("") < b.join("") ? -1 : 1));
}

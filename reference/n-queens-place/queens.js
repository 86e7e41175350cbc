const fs = require("fs");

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

/** Pushes a column for each remaining row, if that can be done. */
function placeRest(queens, lines) {
  const row = queens.length;
  if (row === lines.size) return true;
  for (let column = 0; column < lines.size; column++) {
    if (!lines.isSafe(row, column)) continue;
    queens.push(column);
    lines.mark(row, column, true);
    if (placeRest(queens, lines)) return true;
    lines.mark(row, column, false);
    queens.pop();
  }
  return false;
}

const n = Number(fs.readFileSync(0, "utf8"));
const queens = [];
if (placeRest(queens, new Lines(n))) {
  for (const queen of queens) {
    console.log("0 ".repeat(queen) + "1" + " 0".repeat(n - queen - 1));
  }
} else {
  console.log("no solution");
}

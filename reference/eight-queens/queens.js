const SIZE = 8;

/** Whether the next row's queen can stand in this column. */
function isSafe(queens, column) {
  const row = queens.length;
  return queens.every(
    (other, earlier) =>
      other !== column && Math.abs(other - column) !== row - earlier,
  );
}

/** Pushes a column for each remaining row, if that can be done. */
function placeRest(queens) {
  if (queens.length === SIZE) return true;
  for (let column = 0; column < SIZE; column++) {
    if (!isSafe(queens, column)) continue;
    queens.push(column);
    if (placeRest(queens)) return true;
    queens.pop();
  }
  return false;
}

const queens = [];
placeRest(queens);
for (const queen of queens) {
  console.log("0 ".repeat(queen) + "1" + " 0".repeat(SIZE - queen - 1));
}

const FRESH = 1;
const ROTTEN = 2;
const STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/**
 * @param {number[][]} grid
 * @returns {number}
 */
function orangesRotting(grid) {
  let fresh = 0;
  let newlyRotten = [];
  for (let row = 0; row < grid.length; row++) {
    for (let column = 0; column < grid[row].length; column++) {
      if (grid[row][column] === FRESH) fresh++;
      if (grid[row][column] === ROTTEN) newlyRotten.push([row, column]);
    }
  }

  let days = 0;
  while (fresh > 0 && newlyRotten.length > 0) {
    const infected = [];
    for (const [row, column] of newlyRotten) {
      for (const [down, right] of STEPS) {
        // Beyond an edge this reads `undefined`, which is not fresh.
        if (grid[row + down]?.[column + right] === FRESH) {
          grid[row + down][column + right] = ROTTEN;
          infected.push([row + down, column + right]);
        }
      }
    }
    fresh -= infected.length;
    newlyRotten = infected;
    days++;
  }
  return fresh > 0 ? -1 : days;
}

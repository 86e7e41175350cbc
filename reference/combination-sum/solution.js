/**
 * @param {number[]} sizes
 * @param {number} target
 * @returns {number[][]}
 */
function combinationSum(sizes, target) {
  const found = [];
  const chosen = [];

  function search(start, remaining) {
    if (remaining === 0) {
      found.push([...chosen]);
      return;
    }
    // Never going back before `start` gives each combination one order.
    for (let position = start; position < sizes.length; position++) {
      if (sizes[position] > remaining) continue;
      chosen.push(sizes[position]);
      search(position, remaining - sizes[position]);
      chosen.pop();
    }
  }

  search(0, target);
  return found;
}

const echoCounts = (value) => value;
const echoGroups = (value) => value;
const echoNested = (value) => value;
const echoRows = (value) => value;
const echoForest = (value) => value;

function lookUp(names, key) {
  return names.get(key);
}

// A plain object is a map too.
function letterCounts(word) {
  const counts = {};
  for (const letter of word) counts[letter] = (counts[letter] ?? 0) + 1;
  return counts;
}

function tally(counts, word) {
  counts.set(word, (counts.get(word) ?? 0) + 1);
}

function appendSum(nums) {
  nums.push(nums.reduce((a, b) => a + b, 0));
}

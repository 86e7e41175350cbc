const VALUES = { I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 };

function romanToInt(numeral) {
  let total = 0;
  for (let position = 0; position < numeral.length; position++) {
    const value = VALUES[numeral[position]];
    const isLast = position === numeral.length - 1;
    if (!isLast && value < VALUES[numeral[position + 1]]) {
      total -= value;
    } else {
      total += value;
    }
  }
  return total;
}

// Reads lines such as "1/2 + 1/3", and answers them with the Fraction that you write.

const fs = require("fs");
const { Fraction } = require("./fraction");

function parse(text) {
  const [numerator, denominator] = text.split("/");
  return new Fraction(Number(numerator), Number(denominator));
}

for (const line of fs.readFileSync(0, "utf8").split("\n")) {
  if (line.trim() === "") continue;
  const [first, operator, second] = line.trim().split(/\s+/);
  const left = parse(first);
  const right = parse(second);
  let result;
  if (operator === "+") {
    result = left.add(right);
  } else if (operator === "*") {
    result = left.multiply(right);
  } else {
    result = left.lessThan(right);
  }
  console.log(`${left} ${operator} ${right} is ${result}`);
}

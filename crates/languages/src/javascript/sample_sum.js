const input = require("fs").readFileSync(0, "utf8");
const [count, ...numbers] = input.trim().split(/\s+/).map(Number);
console.log(numbers.slice(0, count).reduce((sum, number) => sum + number, 0));

// Guess the number
// Read: harness show guess-the-number
// Test: harness test guess-the-number

const fs = require("fs");

// Waits for a line, and returns it without its line end.
function readLine() {
  const bytes = [];
  const next = Buffer.alloc(1);
  while (fs.readSync(0, next, 0, 1, null) === 1) {
    if (next.toString() === "\n") return Buffer.from(bytes).toString();
    bytes.push(next[0]);
  }
  if (bytes.length === 0) throw new Error("there is no more input");
  return Buffer.from(bytes).toString();
}

function main() {
  // Write your program here.
}

main();

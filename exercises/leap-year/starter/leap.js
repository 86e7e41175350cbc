// Leap years
// Read: harness show leap-year
// Test: harness test leap-year

const fs = require("fs");

// Prints the prompt, waits for a line, and returns it without its line end.
function ask(prompt) {
  fs.writeSync(1, prompt);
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

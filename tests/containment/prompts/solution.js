const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });

function answer(line) {
  console.log(2 * line);
  lines.question("Number: ", answer);
}

setTimeout(() => console.log("ready"), 100);
lines.once("line", answer).on("close", () => console.log("bye"));

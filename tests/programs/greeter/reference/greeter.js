const fs = require("fs");
const [command, from, to] = process.argv.slice(2);

if (command === undefined) {
  const terminal = require("readline").createInterface({ input: process.stdin, output: process.stdout });
  const ask = () =>
    terminal.question("How many? ", (count) => {
      if (count < 1) {
        console.log("Too few");
        return ask();
      }
      process.stdout.write("Hello!\n".repeat(count));
      terminal.close();
    });
  ask();
} else if (command === "upper") {
  fs.writeFileSync(to, fs.readFileSync(from, "utf8").toUpperCase());
} else if (command === "reverse") {
  process.stdout.write(fs.readFileSync(0).reverse());
} else if (command === "crash") {
  throw new Error(command);
} else {
  console.error("Unknown:", command);
  process.exit(2);
}

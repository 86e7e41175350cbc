const fs = require("fs");
const { EOL } = require("os");

const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
const [task, line] = fs.readFileSync("/dev/stdin", "utf8").split(EOL);
if (task === "lines") console.log(`a${EOL}b`);
if (task === "echo") console.log(line);
if (task === "arguments") console.log(process.argv.slice(2).join(EOL));
if (task === "file") fs.writeFileSync("out.txt", `a${EOL}b${EOL}`);
if (task === "long") console.log(Number(line) * 3);
if (task === "recurse") console.log(depth(Number(line)));
if (task === "crash") console.log(null.length);
if (task === "memory") {
  const blocks = Array.from({ length: 1024 }, () => Buffer.alloc(1 << 20, 1));
  setTimeout(() => console.log(blocks.length), 5000);
}
if (task === "flood") for (let i = 0; i < 4096; i++) console.log("x".repeat(1023));

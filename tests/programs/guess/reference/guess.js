let [low, high, guess] = [1, 0, 0];
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    if (line === "correct") return;
    if (line === "higher") low = guess + 1;
    else high = line === "lower" ? guess - 1 : Number(line);
    console.log((guess = (low + high) >> 1));
  });

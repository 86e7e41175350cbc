const fs = require("fs");
const copy = require("os").tmpdir() + "/copy";
require("assert").equal(require("os").userInfo().username, "student");

fs.promises
  .writeFile(copy, fs.readFileSync("/dev/stdin"))
  .then(() => console.log(fs.readFileSync(copy, "utf8")));

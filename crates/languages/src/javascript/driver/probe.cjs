// Describes this Node as a line of JSON: where it really is, and what it must read.
const fs = require("fs");
const path = require("path");

const executable = fs.realpathSync(process.execPath);
const libraries = [
  ...process.report.getReport().sharedObjects,
  // Debian keeps some of the built-in modules in files.
  path.join(executable, "../../share/nodejs"),
].filter((library) => path.isAbsolute(library) && fs.existsSync(library));
const version = process.versions.node.split(".").map((part) => parseInt(part, 10));
const has_realms = require("vm").constants?.DONT_CONTEXTIFY !== undefined;
console.log(JSON.stringify({ version, executable, libraries, has_realms }));

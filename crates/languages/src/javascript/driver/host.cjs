// Runs one case after another as src/run/hosts.rs describes, each in a new realm that realm.cjs
// sets up. Its arguments are the driver, if there is one, and the file to load.
"use strict";

const fs = require("fs");
const vm = require("vm");

const [REQUESTS, REPLIES] = [3, 4];
const files = process.argv.slice(2);
const scripts = new Map();

const newRealm = () => vm.createContext(vm.constants.DONT_CONTEXTIFY);

/** Compiles a file as a script whose value is the function of a CommonJS module. */
function script(filename) {
  if (!scripts.has(filename)) {
    const text = fs.readFileSync(filename, "utf8").replace(/^#!/, "//");
    const body = filename.endsWith(".json") ? `module.exports = JSON.parse(${JSON.stringify(text)});` : text;
    const code = `(function (exports, require, module, __filename, __dirname) {${body}\n})`;
    scripts.set(filename, new vm.Script(code, { filename }));
  }
  return scripts.get(filename);
}

/** Lists the globals that Node adds to the language's, and that the file may use. */
function absentGlobals() {
  const words = new Set(fs.readFileSync(files.at(-1), "utf8").match(/\w+/g));
  const realm = newRealm();
  return Object.getOwnPropertyNames(globalThis).filter((name) => words.has(name) && !(name in realm));
}

function readExactly(count) {
  const bytes = Buffer.allocUnsafe(count);
  for (let done = 0; done < count; ) done += fs.readSync(REQUESTS, bytes, done, count - done) || process.reallyExit(1);
  return bytes;
}

function* frames(request) {
  for (let start = 0, end; start < request.length; start = end) {
    end = start + 4 + request.readUInt32BE(start);
    yield request.toString("utf8", start + 4, end);
  }
}

async function run(absent, input, ...args) {
  const realm = newRealm();
  let [reply, hasFinished] = ["", false];
  const outside = {
    module: (file) => script(file).runInContext(realm),
    log: (...values) => console.log(...values),
    error: (...values) => console.error(...values),
    write: (text) => process.stdout.write(text),
    mark: (text) => fs.writeSync(1, text),
    reply: (text) => void (reply += text),
    finish: () => void (hasFinished = true),
    giveUp: () => process.reallyExit(1),
  };
  const setting = { files, absent, folder: __dirname, argv: [process.execPath, ...files, ...args] };
  outside.module(`${__dirname}/realm.cjs`)()(outside, JSON.stringify(setting), input);
  // The driver's promises settle first.
  await new Promise(setImmediate);
  return hasFinished ? reply : outside.giveUp();
}

async function main() {
  const absent = absentGlobals();
  for (;;) {
    const request = readExactly(readExactly(4).readUInt32BE());
    const reply = Buffer.from(`\0\0\0\0${request.length ? await run(absent, ...frames(request)) : ""}`);
    reply.writeUInt32BE(reply.length - 4);
    fs.writeFileSync(REPLIES, reply);
  }
}

main();

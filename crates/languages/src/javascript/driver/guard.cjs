// This is loaded before a submission. It keeps all output, and reports an uncaught error (see
// report.rs).
"use strict";

const fs = require("fs");
const os = require("os");
const { sep } = require("path");

const SOURCE = `${__dirname}${sep}source${sep}`;
// A submission that assigns to an undeclared `process` replaces the global.
const { process } = globalThis;

// Node queues what a full pipe will not take, and process.exit() would lose it. And once
// process.stdin has been touched, readFileSync(0) would fail on a terminal or a pipe.
for (const name of ["stdin", "stdout", "stderr"]) {
  const { get: open } = Object.getOwnPropertyDescriptor(process, name);
  let stream;
  Object.defineProperty(process, name, {
    get() {
      if (!stream) (stream = open.call(process))._handle?.setBlocking?.(true);
      return stream;
    },
  });
}

// The sandbox hides the list of users.
os.userInfo = () => ({
  uid: process.getuid?.() ?? -1,
  gid: process.getgid?.() ?? -1,
  username: process.env.USER,
  homedir: process.env.HOME,
  shell: null,
});

// A program must get the same verdict on Windows as on Linux.
if (process.platform === "win32") {
  Object.defineProperty(os, "EOL", { value: "\n" });
  const { readFileSync, createReadStream } = fs;
  fs.readFileSync = (file, options) => readFileSync(file === "/dev/stdin" ? 0 : file, options);
  fs.createReadStream = (file, options) =>
    file === "/dev/stdin" ? process.stdin.setEncoding(options?.encoding ?? "utf8") : createReadStream(file, options);
}

/** Lists the frames in the student's own files, innermost first. */
function framesOf(error) {
  const sourceUrl = require("url").pathToFileURL(SOURCE).href;
  const frames = [];
  for (const frame of String(error?.stack).split("\n")) {
    const isUrl = frame.includes(sourceUrl);
    const inSource = frame.split(isUrl ? sourceUrl : SOURCE)[1];
    const [, file, line] = inSource?.match(/^(.+?):(\d+)(:\d+\)?)?$/) ?? [];
    if (file) frames.push(`${isUrl ? decodeURIComponent(file) : file.replaceAll(sep, "/")}:${line}`);
  }
  return frames.join("\x1e");
}

function fail(error) {
  const [name, message] =
    error instanceof Error
      ? [error.name, String(error.message)]
      : ["", `the code threw ${require("util").inspect(error, { breakLength: Infinity })}`];
  const summary = message.replaceAll(SOURCE, "").split("\n")[0].slice(0, 300);
  fs.writeSync(2, ["\n\x1eharness", framesOf(error), name, summary, ""].join("\n"));
  process.reallyExit(1);
}

// A monitor leaves the student's own handlers in charge.
process.on("uncaughtExceptionMonitor", (error) => {
  if (process.listenerCount("uncaughtException") === 0) fail(error);
});

module.exports = { fail };

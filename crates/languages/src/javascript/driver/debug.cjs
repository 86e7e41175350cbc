// This is loaded before a submission under `node inspect`. It names the files, and sets the first
// stops.
"use strict";

const fs = require("fs");
const inspector = require("inspector");
const Module = require("module");
const { build, files, stops, repeats } = require("./session.json");

/** The build may have changed a file's extension, and added to it. */
const stemOf = (name) => name.replace(/(\.(cut|[cm]?js))+$/, "");
const escaped = (text) => text.replace(/\W/g, "\\$&");

const compile = Module.prototype._compile;
Module.prototype._compile = function (text, path, ...more) {
  const own = files.find(({ name }) => stemOf(path) === stemOf(`${build}/source/${name}`));
  const named = own ? `${text}\n//# sourceURL=${encodeURI(own.name)}` : text;
  return compile.call(this, named, path, ...more);
};

// guard.cjs reports an uncaught error for the harness to read, and here a person reads it.
const { writeSync } = fs;
fs.writeSync = (descriptor, text, ...more) => {
  const isReport = typeof text === "string" && text.startsWith("\n\x1eharness\n");
  if (!isReport) return writeSync(descriptor, text, ...more);
  return writeSync(descriptor, `It crashed: ${text.split("\n").slice(3, 5).filter(Boolean).join(": ")}\n`);
};

const session = new inspector.Session();
session.connect();
session.post("Debugger.enable");
const STOPPED = "harness has stopped";
const condition = repeats ? "" : `!globalThis[${JSON.stringify(STOPPED)}]`;
for (const { file, line } of stops) {
  const [name, stem] = [file, stemOf(file)].map((it) => escaped(encodeURI(it)));
  const urlRegex = `^${name}$|/source/${stem}(\\.(cut|[cm]?js))+$`;
  session.post("Debugger.setBreakpointByUrl", { urlRegex, lineNumber: line - 1, condition });
}

// The driver catches what the student does not, and then throws it again.
session.on("Debugger.paused", ({ params }) => {
  if (["exception", "promiseRejection"].includes(params.reason)) {
    session.post("Debugger.setPauseOnExceptions", { state: "none" });
  } else if (!globalThis[STOPPED] && (stops.length === 0 || params.hitBreakpoints?.length)) {
    Object.defineProperty(globalThis, STOPPED, { value: true });
    session.post("Debugger.setPauseOnExceptions", { state: stops.length > 0 ? "all" : "uncaught" });
  }
});

// Loaded before a submission that `node inspect` runs: names its files, and sets the first stops.
"use strict";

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

const session = new inspector.Session();
session.connect();
session.post("Debugger.enable");
const breakpoints = [];
for (const { file, first_line: line } of stops) {
  const [name, stem] = [file, stemOf(file)].map((it) => escaped(encodeURI(it)));
  const urlRegex = `^${name}$|/source/${stem}(\\.(cut|[cm]?js))+$`;
  session.post("Debugger.setBreakpointByUrl", { urlRegex, lineNumber: line - 1 }, (_, made) =>
    breakpoints.push(made),
  );
}

let hasStopped = false;
session.on("Debugger.paused", ({ params }) => {
  if (hasStopped || (stops.length > 0 && !params.hitBreakpoints?.length)) return;
  hasStopped = true;
  // The driver catches what the student does not.
  session.post("Debugger.setPauseOnExceptions", { state: stops.length > 0 ? "all" : "uncaught" });
  if (repeats) return;
  for (const { breakpointId } of breakpoints) session.post("Debugger.removeBreakpoint", { breakpointId });
});

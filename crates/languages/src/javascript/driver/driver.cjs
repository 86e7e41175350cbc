// Loads a submission, makes the calls of a request, and replies to each (see wire.rs).
// Its argument is the file to load.
"use strict";

const fs = require("fs");
const call = require("./call.json");
const { Entries, Missing } = require("./entries.cjs");
const { fail } = require("./guard.cjs");
const { REPLY, Values, cpuMicros, readRequest } = require("./wire.cjs");

const PRINT_MARK = "\x1e";
const SUPPLIED = {
  "./nodes.cjs": ["ListNode", "TreeNode"],
  "./queues.cjs": ["Queue", "Deque", "PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
};
const { process } = globalThis;

/** Adds globals that load when they are first read, and give way to the student's own. */
function supply() {
  for (const [file, names] of Object.entries(SUPPLIED)) {
    for (const name of names) {
      const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
      const get = () => require(file)[name];
      Object.defineProperty(globalThis, name, { get, set, configurable: true });
    }
  }
}

/** Loads the submission, and returns the objects that hold its exports. */
async function load() {
  const path = process.argv.pop();
  if (!call.isModule) return [require(path)];
  // Files that mix the two kinds of module work under a bundler or a test runner.
  const module = { exports: {} };
  const localRequire = require("module").createRequire(path);
  Object.assign(globalThis, { module, exports: module.exports, require: localRequire });
  const namespace = await import(require("url").pathToFileURL(path));
  return [namespace, namespace.default, module.exports];
}

async function settled(pending) {
  const result = await pending;
  if (!result?.[Symbol.asyncIterator]) return result;
  const items = [];
  for await (const item of result) items.push(item);
  return items;
}

function returned(values, result, args, { params, returns, watched }, modifies) {
  if (watched < 0) return `=${values.encode(result, returns)}\n`;
  const text = values.encode(modifies ? result : (result ?? null), returns === "v" ? params[watched] : returns);
  if (!modifies && result != null) return `=${text}\n`;
  return `=${text}\t${values.encode(args[watched], params[watched])}\n`;
}

async function main() {
  supply();
  const errors = call.raises && require("./errors.cjs");
  const entries = new Entries(await load());
  let started = cpuMicros();
  const { signatures, calls, hasHugeNumber } = readRequest();
  // JavaScript cannot mix the two kinds in a sum, so the longs of a case are all of one kind.
  const values = new Values((name) => entries.nodeClass(name), hasHugeNumber || call.needsBigInt);
  const converters = signatures.map(({ params }) => params.map((kind) => values.converter(kind)));

  /** Sends a line, and the time since the student's code last ran. */
  function send(line) {
    const now = cpuMicros();
    fs.writeFileSync(REPLY, `${line}t${Math.max(now - started - values.studentsMicros, 0)}\n`);
    [started, values.studentsMicros] = [now, 0];
  }

  for (const [index, ...given] of calls) {
    const signature = signatures[index];
    const entry = entries.find(index, given.length);
    if (entry instanceof Missing) return send(`?${JSON.stringify(entry)}\n`);
    const args = given.map((value, position) => converters[index][position](value));
    if (signature.prints) fs.writeSync(1, PRINT_MARK);
    send("");
    const sendingMicros = cpuMicros() - started;
    let result, raised;
    try {
      result = entry(args);
      if (result instanceof Promise || result?.[Symbol.asyncIterator]) result = await settled(result);
      else if (signature.returns[0] === "[" && typeof result?.next === "function") result = [...result];
    } catch (error) {
      raised = signature.raises && errors.deliberate(error);
      if (!raised) throw error;
    }
    // The last write came after its own `t` line, so its time goes in the next.
    started = cpuMicros() - sendingMicros;
    if (signature.prints) fs.writeSync(1, PRINT_MARK);
    const modifies = call.entries[index].modifies;
    send(raised ? `!${JSON.stringify(raised)}\n` : returned(values, result, args, signature, modifies));
  }
}

// The driver exits at once, whatever timers or exit handlers there are.
main().then(() => process.reallyExit(0), fail);

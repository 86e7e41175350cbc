// Finds the entry in a submission, calls it, and sends back what it returns (see wire.rs).
"use strict";

const fs = require("fs");
const { fail, reply } = require("./guard.cjs");
const call = require("./call.json");

const MAX_DEPTH = 16;
/** How far inside objects and classes the entry is looked for. */
const MAX_NESTING = 3;

function readArguments() {
  const bytes = fs.readFileSync(3);
  let at = 0;
  let hasHugeNumber = false;
  function read() {
    const end = bytes.indexOf(0x0a, at);
    const tag = String.fromCharCode(bytes[at]);
    const body = bytes.toString("latin1", at + 1, end);
    at = end + 1;
    if (tag === "b") return body === "1";
    const number = Number(body);
    if (tag === "l") return Array.from({ length: number }, read);
    if (tag === "s") return bytes.toString("utf8", at, (at += number + 1) - 1);
    if (tag === "d" || Number.isSafeInteger(number)) return number;
    hasHugeNumber = true;
    return BigInt(body);
  }
  const args = read();
  // JavaScript cannot mix the two kinds in a sum, so the longs of a call are all of one kind.
  if (!hasHugeNumber && !call.needsBigInt) return args;
  const widen = (value) => (Array.isArray(value) ? value.map(widen) : BigInt(value));
  return args.map((value, index) => (call.longs[index] ? widen(value) : value));
}

function encodeText(tag, text) {
  return `${tag}${Buffer.byteLength(text)}\n${text}\n`;
}

function encode(value, holders = []) {
  switch (typeof value) {
    case "boolean":
      return value ? "b1\n" : "b0\n";
    case "bigint":
      return `i${value}\n`;
    case "number":
      if (!call.returnsDouble && Number.isInteger(value)) {
        return `i${Number.isSafeInteger(value) ? value : BigInt(value)}\n`;
      }
      return Object.is(value, -0) ? "d-0\n" : `d${value}\n`;
    case "string":
      return encodeText("s", value);
    case "undefined":
      return encodeText("o", "undefined");
    case "object":
      return encodeObject(value, holders);
    default:
      return encodeText("o", `a ${typeof value}`);
  }
}

function encodeObject(value, holders) {
  if (value === null) return encodeText("o", "null");
  if (value instanceof String || value instanceof Number) return encode(value.valueOf());
  if (value instanceof Map) return encodeText("o", "a Map");
  if (value instanceof Promise) return encodeText("o", "a Promise");
  if (!value[Symbol.iterator]) return encodeText("o", "an object");
  if (holders.includes(value) || holders.length > MAX_DEPTH) {
    return encodeText("o", "an array that holds itself or is nested too deeply");
  }
  const within = [...holders, value];
  const items = Array.from(value, (item) => encode(item, within));
  return `l${items.length}\n${items.join("")}`;
}

/** The file's global names with their values, the last defined first. */
function readGlobals() {
  return call.globals.flatMap((name) => {
    try {
      return [[name, globalThis[call.lookup](name)]];
    } catch {
      return []; // Only demo code gave it a value.
    }
  });
}

/** These objects and classes, then those inside them. */
function holdersIn(values, depth = MAX_NESTING) {
  const canHold = (value) =>
    typeof value === "function" || (Object(value) === value && !value[Symbol.iterator]);
  const holders = [...new Set(values.filter(canHold))];
  if (depth === 1) return holders;
  const members = (holder) => Object.values(Object.getOwnPropertyDescriptors(holder));
  const inner = holders.flatMap(members).map((member) => member.enumerable && member.value);
  return [...holders, ...holdersIn(inner, depth - 1)];
}

/** Each function of this name in a holder, with a way to get the `this` that it needs. */
function* methods(holder, name) {
  if (holder[name] !== Function.prototype[name]) yield [holder[name], () => holder];
  if (holder.prototype?.[name] !== Object.prototype[name]) {
    // As in `new Board(n).count(n)`.
    const create = (args) => (holder.length === args.length ? new holder(...args) : new holder());
    yield [holder.prototype?.[name], create];
  }
}

/** What might be the entry, the best first. */
function* candidates(exported) {
  const globals = new Map(readGlobals());
  const holders = holdersIn([...globals.values(), ...exported]);
  const classes = holders.filter((holder) => holder.prototype && /^\p{Lu}/u.test(holder.name));
  const solutions = classes.filter((holder) => holder.name === "Solution");
  for (const name of call.spellings) {
    for (const holder of solutions) yield* methods(holder, name);
    yield [globals.get(name), () => globalThis];
    for (const holder of holders) yield* methods(holder, name);
    for (const holder of holders) if (holder.name === name) yield [holder, () => globalThis];
  }
  // A method that is a field exists only on an instance.
  for (const name of call.spellings) {
    for (const owner of classes.filter((holder) => String(holder).includes(name))) {
      if (owner.length === 0 && !(name in owner.prototype)) yield* methods(new owner(), name);
    }
  }
  const unnamed = exported.filter((value) => ["", "default"].includes(value?.name));
  yield* unnamed.map((value) => [value, () => globalThis]);
}

/** JavaScript lets any function take any arguments, so a fitting length is only preferred. */
function findEntry(exported, count) {
  let misfit;
  for (const candidate of candidates(exported)) {
    if (typeof candidate[0] !== "function") continue;
    if (candidate[0].length === count) return candidate;
    misfit ??= candidate;
  }
  return misfit;
}

/** Loads the submission, and returns the objects that hold its exports. */
async function load() {
  const path = `${__dirname}/${call.path}`;
  if (!call.isModule) return [require(path)];
  // Files that mix the two kinds of module work under a bundler or a test runner.
  const module = { exports: {} };
  const localRequire = require("module").createRequire(path);
  Object.assign(globalThis, { module, exports: module.exports, require: localRequire });
  const namespace = await import(require("url").pathToFileURL(path));
  return [namespace, namespace.default, module.exports];
}

async function main() {
  const args = readArguments();
  const [entry, receiver] = findEntry(await load(), args.length) ?? reply("m\nl0\n");
  const result = await entry.apply(receiver(args), args);
  if (!result?.[Symbol.asyncIterator]) reply(encode(result));
  const items = [];
  for await (const item of result) items.push(item);
  reply(encode(items));
}

main().catch(fail);

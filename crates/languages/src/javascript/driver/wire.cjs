// Reads a request and writes values, as wire.rs describes. A type is its code there, as in `[?i`.
"use strict";

const fs = require("fs");

const { process } = globalThis;
const MAX_DEPTH = 16;
const NODES = { N: ["ListNode", ["next"]], T: ["TreeNode", ["left", "right"]] };
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][-+.\de]*/g;

/** On Unix a channel is open already, as the descriptor that its variable names. */
function openChannel(variable, descriptor, flags) {
  return process.platform === "win32" ? fs.openSync(process.env[variable], flags) : descriptor;
}

const REQUEST = openChannel("HARNESS_REQUEST", 3, "r");
const REPLY = openChannel("HARNESS_REPLY", 4, "w");

/** Reads one entry's part of the descriptor. */
function readSignature(descriptor) {
  const [given, result] = descriptor.split(">");
  const params = given.match(/&?(?:[[?]|\{.)*./g) ?? [];
  return {
    params: params.map((kind) => kind.replace("&", "")),
    watched: params.findIndex((kind) => kind[0] === "&"),
    returns: result.replace(/[\^.]/g, ""),
    raises: result.includes("^"),
    prints: result.includes("."),
  };
}

/** A whole number that a Number cannot hold comes out as a string, and sets `hasHugeNumber`. */
function readRequest() {
  const text = fs.readFileSync(REQUEST, "utf8");
  const descriptor = text.slice(0, text.indexOf("\n"));
  let json = text.slice(descriptor.length);
  let hasHugeNumber = false;
  if (descriptor.includes("l") && /\d{16}/.test(json)) {
    json = json.replace(STRING_OR_NUMBER, (token) => {
      if (token.length < 16 || !/^-?\d+$/.test(token) || Number.isSafeInteger(+token)) return token;
      hasHugeNumber = true;
      return `"${token}"`;
    });
  }
  const signatures = descriptor.split(";").map(readSignature);
  return { signatures, calls: JSON.parse(json), hasHugeNumber };
}

function readCpuClock() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** Reads the CPU clock at most once a millisecond. It is slow to read, and moves less often. */
function windowsClock() {
  let [dueSeconds, lastMicros] = [0, 0];
  return () => {
    const now = process.uptime();
    if (now >= dueSeconds) [dueSeconds, lastMicros] = [now + 0.001, readCpuClock()];
    return lastMicros;
  };
}

const cpuMicros = process.platform === "win32" ? windowsClock() : readCpuClock;

function other(words) {
  return JSON.stringify({ other: words });
}

function describe(value) {
  if (Array.isArray(value)) return "an array";
  if (typeof value !== "object") return `a ${typeof value}`;
  const name = value.constructor?.name;
  return !name || name === "Object" ? "an object" : `an object of class ${name}`;
}

/** Tells whether `JSON.stringify` writes a value exactly. */
function isPlain(value, depth) {
  if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (!Array.isArray(value)) return typeof value === "string" || typeof value === "boolean";
  if (depth > MAX_DEPTH) return false;
  for (let i = 0; i < value.length; i++) if (!isPlain(value[i], depth + 1)) return false;
  return true;
}

function encodeNumber(value, kind) {
  if (Number.isNaN(value)) return '{"double":"nan"}';
  if (!Number.isFinite(value)) return `{"double":"${value < 0 ? "-" : ""}inf"}`;
  if (kind === "d" || !Number.isInteger(value)) return value.toExponential();
  return Math.abs(value) <= 2 ** 63 ? encodeBigInt(BigInt(value)) : value.toExponential();
}

function encodeBigInt(value) {
  return BigInt.asIntN(64, value) === value ? `${value}` : other(`${value}, which is too large`);
}

/** Turns what JSON holds into arguments, and results into JSON. */
class Values {
  /** `nodeClass` gives the class of a name; `usesBigInt` says what a `long` is. */
  constructor(nodeClass, usesBigInt) {
    this.nodeClass = nodeClass;
    this.converted = usesBigInt ? /[{NTl]/ : /[{NT]/;
    this.shapes = {};
    /** This time was spent in the student's generators, while their items were being written. */
    this.studentsMicros = 0;
  }

  shape(kind) {
    return (this.shapes[kind] ??= this.#makeShape(...NODES[kind]));
  }

  #makeShape(name, usualLinks) {
    const { Shape } = require("./nodes.cjs");
    const [ownName, field, links] = require("./call.json").ownNodes[name] ?? [];
    const own = ownName && this.nodeClass(ownName);
    return own ? new Shape(own, links, field) : new Shape(this.nodeClass(name), usualLinks);
  }

  /** Returns a function that turns a JSON value of this type into an argument. */
  converter(kind) {
    if (!this.converted.test(kind)) return (value) => value;
    if (kind === "l") return BigInt;
    if (kind in NODES) return (slots) => this.shape(kind).build(slots);
    const inner = this.converter(kind.slice(kind[0] === "{" ? 2 : 1));
    if (kind[0] === "?") return (value) => (value === null ? null : inner(value));
    if (kind[0] === "[") return (items) => items.map((item) => inner(item));
    const key = this.converter(kind[1]);
    return ({ map }) => new Map(map.map((pair) => [key(pair[0]), inner(pair[1])]));
  }

  encode(value, kind, holders = []) {
    if (value === null) return "null";
    if (value === undefined) return /^[?vNT]/.test(kind) ? "null" : other("undefined");
    if (kind[0] === "?") return this.encode(value, kind.slice(1), holders);
    if (kind in NODES) return this.encodeNodes(value, kind);
    switch (typeof value) {
      case "boolean":
      case "string":
        return JSON.stringify(value);
      case "bigint":
        return encodeBigInt(value);
      case "number":
        return Number.isSafeInteger(value) ? `${value}` : encodeNumber(value, kind);
      case "object":
        return this.encodeObject(value, kind, holders);
      default:
        return other(describe(value));
    }
  }

  encodeObject(value, kind, holders) {
    if (value instanceof String || value instanceof Number) return this.encode(value.valueOf(), kind);
    if (!/[NT]/.test(kind) && isPlain(value, holders.length)) return JSON.stringify(value);
    if (holders.includes(value) || holders.length > MAX_DEPTH) {
      return other("an array that holds itself or is nested too deeply");
    }
    const within = [...holders, value];
    const isRecord = [null, Object.prototype].includes(Object.getPrototypeOf(value));
    if (kind[0] === "{" && (value instanceof Map || isRecord)) {
      const pairs = (isRecord ? Object.entries(value) : [...value]).map(
        ([key, item]) =>
          `[${this.encode(key, kind[1], within)},${this.encode(item, kind.slice(2), within)}]`,
      );
      return `{"map":[${pairs.join()}]}`;
    }
    if (value instanceof Map) return other("a Map");
    if (value instanceof Promise) return other("a Promise");
    if (!value[Symbol.iterator]) return other(describe(value));
    const inner = kind[0] === "[" ? kind.slice(1) : "i";
    return `[${Array.from(this.itemsOf(value), (item) => this.encode(item, inner, within)).join()}]`;
  }

  itemsOf(iterable) {
    if (Array.isArray(iterable) || ArrayBuffer.isView(iterable)) return iterable;
    const started = cpuMicros();
    const items = [...iterable];
    this.studentsMicros += cpuMicros() - started;
    return items;
  }

  encodeNodes(root, kind) {
    const { slots, to, stranger, isTooLarge } = this.shape(kind).flatten(root);
    if (isTooLarge) return other("a tree of millions of nodes");
    if (!slots) return other(`${describe(stranger)} in place of a ${NODES[kind][0]}`);
    const text = this.encode(slots, "[i");
    return to === undefined ? text : `{"cycle":${text},"to":${to}}`;
  }
}

module.exports = { REPLY, Values, cpuMicros, readRequest };

// Tells an error that the code throws on purpose from one that the engine throws at it.
"use strict";

const CLASSES = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const OWN_FRAME = /^ +at .*[/\\]source[/\\].*$/m;

const made = new WeakSet();

// The engine makes its errors without looking up these names.
for (const original of CLASSES) {
  const note = (error) => (made.add(error), error);
  globalThis[original.name] = new Proxy(original, {
    apply: (...call) => note(Reflect.apply(...call)),
    construct: (...call) => note(Reflect.construct(...call)),
  });
}

/** Returns the kinds, the message and the place of an error, if it was thrown on purpose. */
function deliberate(thrown) {
  const message = String(thrown?.message ?? thrown);
  const isAccident = thrown instanceof Error && !made.has(thrown) && thrown.code !== "ERR_ASSERTION";
  if (isAccident) return undefined;
  const kinds = new Set();
  for (let kind = Object(thrown); (kind = Object.getPrototypeOf(kind)); ) {
    kinds.add(kind.constructor?.name);
  }
  if (thrown instanceof Error) kinds.add(thrown.name);
  const at = String(thrown?.stack).match(OWN_FRAME)?.[0].replaceAll("\\", "/") ?? "";
  return { kinds: [...kinds].filter((kind) => typeof kind === "string"), message, at };
}

module.exports = { deliberate };

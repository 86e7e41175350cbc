// Tells an error that the code throws on purpose from one that the engine throws at it.
"use strict";

const CLASSES = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
/** JavaScript has no class of error for a stub. */
const UNWRITTEN = /not (yet )?implemented|unimplemented|^todo\b/i;

const made = new WeakSet();

// The engine makes its errors without looking up these names.
for (const original of CLASSES) {
  const note = (error) => (made.add(error), error);
  globalThis[original.name] = new Proxy(original, {
    apply: (...call) => note(Reflect.apply(...call)),
    construct: (...call) => note(Reflect.construct(...call)),
  });
}

/** The kinds and the message of what was thrown on purpose, or else nothing. */
function deliberate(thrown) {
  const message = String(thrown?.message ?? thrown);
  const isAccident = thrown instanceof Error && !made.has(thrown) && thrown.code !== "ERR_ASSERTION";
  if (isAccident || UNWRITTEN.test(message)) return undefined;
  const kinds = new Set();
  for (let kind = Object(thrown); (kind = Object.getPrototypeOf(kind)); ) {
    kinds.add(kind.constructor?.name);
  }
  if (thrown instanceof Error) kinds.add(thrown.name);
  return { kinds: [...kinds].filter((kind) => typeof kind === "string"), message };
}

module.exports = { deliberate };

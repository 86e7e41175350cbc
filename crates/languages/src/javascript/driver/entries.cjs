// Finds an exercise's functions, or its class and methods, in a loaded submission.
"use strict";

const call = require("./call.json");

/** The entry is looked for this many levels inside objects and classes. */
const MAX_NESTING = 3;

/** Says that an entry is missing, with the names that exist or why one cannot be called. */
class Missing {
  constructor(found, why) {
    Object.assign(this, { found, why });
  }
}

/** Lists the file's global names with their values, the last defined first. */
function readGlobals() {
  return call.globals.flatMap((name) => {
    try {
      return [[name, globalThis[call.lookup](name)]];
    } catch {
      return []; // Only demo code gave it a value.
    }
  });
}

/** Lists these objects and classes, and then those inside them. */
function holdersIn(values, depth = MAX_NESTING) {
  const canHold = (value) =>
    typeof value === "function" || (Object(value) === value && !value[Symbol.iterator]);
  const holders = [...new Set(values.filter(canHold))];
  if (depth === 1) return holders;
  const members = (holder) => Object.values(Object.getOwnPropertyDescriptors(holder));
  const inner = holders.flatMap(members).map((member) => member.enumerable && member.value);
  return [...holders, ...holdersIn(inner, depth - 1)];
}

/** Yields each function of this name in a holder, with a way to get the `this` that it needs. */
function* methods(holder, name) {
  if (holder[name] !== Function.prototype[name]) yield [holder[name], () => holder];
  if (holder.prototype?.[name] !== Object.prototype[name]) {
    // The constructor may take the method's arguments, as in `new Board(n).count(n)`.
    const create = (args) => (holder.length === args.length ? new holder(...args) : new holder());
    yield [holder.prototype?.[name], create];
  }
}

/** Yields the functions that might be the entry, the best first. */
function* candidates(exported, spellings) {
  const globals = new Map(readGlobals());
  const holders = holdersIn([...globals.values(), ...exported]);
  const classes = holders.filter((holder) => holder.prototype && /^\p{Lu}/u.test(holder.name));
  const solutions = classes.filter((holder) => holder.name === "Solution");
  for (const name of spellings) {
    for (const holder of solutions) yield* methods(holder, name);
    yield [globals.get(name), () => globalThis];
    for (const holder of holders) yield* methods(holder, name);
    for (const holder of holders) if (holder.name === name) yield [holder, () => globalThis];
  }
  // A method that is a field exists only on an instance.
  for (const name of spellings) {
    for (const owner of classes.filter((holder) => String(holder).includes(name))) {
      if (owner.length === 0 && !(name in owner.prototype)) yield* methods(new owner(), name);
    }
  }
  if (call.entries.length > 1) return;
  const unnamed = exported.filter((value) => ["", "default"].includes(value?.name));
  yield* unnamed.map((value) => [value, () => globalThis]);
}

/** JavaScript lets any function take any arguments, so a fitting length is only preferred. */
function bestCandidate(exported, spellings, count) {
  let misfit;
  for (const candidate of candidates(exported, spellings)) {
    if (typeof candidate[0] !== "function") continue;
    if (candidate[0].length === count) return candidate;
    misfit ??= candidate;
  }
  return misfit;
}

/** Lists the names of the functions in an object, and in the prototypes of its classes. */
function functionsIn(holder) {
  if (holder === null || [Object.prototype, Function.prototype].includes(holder)) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(holder));
  const named = own.filter(([name, { value }]) => typeof value === "function" && name !== "constructor");
  return [...named.map(([name]) => name), ...functionsIn(Object.getPrototypeOf(holder))];
}

class Entries {
  #exported;
  #functions = [];
  /** The latest call of the constructor made this object. */
  #instance;

  constructor(exported) {
    this.#exported = exported;
  }

  /** Returns a function that takes the array of arguments, or else a `Missing`. */
  find(index, count) {
    const { spellings } = call.entries[index];
    if (call.isClass && index > 0) return this.#method(spellings, count);
    return (this.#functions[index] ??= this.#function(spellings, count));
  }

  #function(spellings, count) {
    const [entry, receiver] = bestCandidate(this.#exported, spellings, count) ?? [];
    if (!entry) {
      const globals = Object.fromEntries(readGlobals());
      const classes = call.isClass ? [] : Object.values(globals).map((value) => value?.prototype);
      const holders = [globals, ...this.#exported, ...classes].filter((held) => Object(held) === held);
      return new Missing([...new Set(holders.flatMap(functionsIn))]);
    }
    if (!call.isClass) return (args) => entry.apply(receiver(args), args);
    // An arrow function cannot be called with `new`, so it must return its object.
    return (args) => void (this.#instance = entry.prototype ? new entry(...args) : entry(...args));
  }

  #method(spellings, count) {
    const instance = Object(this.#instance);
    const prototype = Object.getPrototypeOf(instance) ?? {};
    for (const name of spellings) {
      const isGetter = Object.getOwnPropertyDescriptor(prototype, name)?.get;
      if (isGetter && count === 0) return () => instance[name];
      if (typeof instance[name] === "function") return (args) => instance[name](...args);
      if (name in prototype) {
        const why = `the property this.${name} hides the method ${name}; rename the property`;
        return new Missing([name], why);
      }
    }
    return new Missing(functionsIn(instance));
  }

  /** Finds the file's own node class, or one that it has loaded, or else the supplied one. */
  nodeClass(name) {
    const globals = new Map(readGlobals());
    const holders = [...globals.values(), ...this.#exported];
    const found = [globals.get(name), ...holders.map((holder) => holder?.[name]), globalThis[name]];
    return found.find((value) => typeof value === "function");
  }
}

module.exports = { Entries, Missing };

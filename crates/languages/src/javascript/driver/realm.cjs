// This runs inside each realm of host.cjs, and stands in for the small part of Node that most
// solutions use. Using any other part ends the host. No object from `outside` may reach the
// student's code.
"use strict";

const { apply } = Reflect;
const TRAPS = Object.getOwnPropertyNames(Reflect).filter((trap) => trap !== "apply");

return (outside, setting, input) => {
  const { files, absent, folder, argv } = JSON.parse(setting);
  const [first, submission = first] = files;
  let [isSpoilt, hasRead] = [false, false];

  /** Calls the host. A full stack can make that throw an error of the host's own realm. */
  function leave(name, ...values) {
    try {
      return apply(outside[name], undefined, values);
    } catch {
      isSpoilt = true;
    }
  }

  const giveUp = () => leave("giveUp");
  const finish = () => (isSpoilt ? giveUp() : leave("finish"));
  const refusals = Object.fromEntries(TRAPS.map((trap) => [trap, giveUp]));

  /** Makes an object or a function that has these members, and ends the host if another is used. */
  function only(members, target = {}) {
    Object.setPrototypeOf(members, null);
    const get = (_, name) => (name in members ? members[name] : giveUp());
    const isPlain = (name) => name in members && (name === "exports" || name === "log" || name === "error");
    const set = (_, name, value) => (isPlain(name) ? ((members[name] = value), true) : giveUp());
    return new Proxy(target, { __proto__: null, ...refusals, get, set });
  }

  const isUtf8 = (options) => /^utf-?8$/i.test(options?.encoding ?? options);

  function readStdin(file, options) {
    if (hasRead || (file !== 0 && file !== "/dev/stdin")) giveUp();
    hasRead = true;
    const text = first === submission ? input : "";
    if (options !== undefined) return isUtf8(options) ? text : giveUp();
    return only({ toString: (encoding = "utf8", ...range) => (isUtf8(encoding) && range.length === 0 ? text : giveUp()) });
  }

  /** Prints only plain values, since how an object is shown depends on its realm. */
  const printer = (name) => (...values) => {
    for (let i = 0; i < values.length; i++) if (Object(values[i]) === values[i]) giveUp();
    leave(name, ...values);
  };

  function loadSubmission() {
    const stdout = only({
      write(text, more) {
        return this === stdout && typeof text === "string" && more === undefined ? leave("write", text) : giveUp();
      },
    });
    for (const name of absent) Object.defineProperty(globalThis, name, { get: giveUp, set: giveUp, configurable: true });
    const process = only({ stdout, argv });
    Object.defineProperty(globalThis, "process", { value: process, writable: true, configurable: true });
    globalThis.console = only({ log: printer("log"), error: printer("error") });
    const fs = only({ readFileSync: readStdin });
    const module = only({ exports: {} });
    const main = first === submission ? module : only({});
    const require = only({ main }, (name) => (name === "fs" || name === "node:fs" ? fs : giveUp()));
    const dirname = submission.slice(0, submission.lastIndexOf("/"));
    apply(leave("module", submission), module.exports, [module.exports, require, module, submission, dirname]);
    return module.exports;
  }

  if (first === submission) {
    loadSubmission();
    return finish();
  }

  const loaded = {
    fs: {
      readFileSync: () => input,
      writeFileSync: (_, text) => leave("reply", text),
      writeSync: (_, text) => leave("mark", text),
    },
    "./guard.cjs": { fail: giveUp },
  };
  function requireForDriver(name) {
    if (name === submission) return loadSubmission();
    if (!Object.hasOwn(loaded, name)) {
      const module = { exports: {} };
      leave("module", `${folder}/${name}`)(module.exports, requireForDriver, module);
      loaded[name] = module.exports;
    }
    return loaded[name];
  }
  // The driver saves this `process` before it loads the submission.
  globalThis.process = { argv, cpuUsage: () => ({ user: 0, system: 0 }), reallyExit: finish };
  requireForDriver(first.slice(folder.length + 1));
};

const { count } = require("../src/words");

describe("count", () => {
  test("finds nothing in no text", () => expect(count("")).toEqual({}));
  test("adds up repeats", () => expect(count("a b a")).toEqual({ a: 2, b: 1 }));
  test("ignores <case> & more", () => expect(count("A a")).toEqual({ a: 2 }));
  test.skip("reads files", () => {});
});

function half(n) {
  if (n % 2) throw new RangeError(`${n} is "odd"`);
  return n / 2;
}

class NotPositive extends Error {}

function requirePositive(n) {
  if (n <= 0) throw new NotPositive();
}

// Crashes on an empty list.
function firstValue(head) {
  return head.val;
}

function unwritten(n) {
  throw new Error("Not implemented");
}

function refuse(message) {
  throw new Error(message);
}

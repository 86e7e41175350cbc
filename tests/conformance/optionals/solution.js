const echoInt = (value) => value;
const echoString = (value) => value;
const echoGaps = (value) => value;
const echoList = (value) => value;

function orElse(value, fallback) {
  return value ?? fallback;
}

function indexOf(nums, wanted) {
  return nums.includes(wanted) ? nums.indexOf(wanted) : undefined;
}

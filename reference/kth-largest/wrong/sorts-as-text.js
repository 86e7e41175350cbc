// verdict: wrong-answer
// advice: the values are sorted as text; in JavaScript, give `sort` a function that compares numbers

function kthLargest(values, k) {
  values.sort();
  return values[values.length - k];
}

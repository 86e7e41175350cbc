const echoInt = (value) => value;
const echoLong = (value) => value;
const echoDouble = (value) => value;
const echoBool = (value) => value;
const echoChar = (value) => value;
const echoString = (value) => value;
const echoLongs = (value) => value;
const echoBools = (value) => value;
const echoCharGrid = (value) => value;
const echoDoubleGrid = (value) => value;
const echoStringGrid = (value) => value;
const echoCube = (value) => value;
const echoList = (value) => value;
const echoTree = (value) => value;
const echoLists = (value) => value;
const echoTrees = (value) => value;

function listValues(head) {
  const values = [];
  for (let node = head; node; node = node.next) values.push(node.val);
  return values;
}

function inorder(root) {
  return root ? [...inorder(root.left), root.val, ...inorder(root.right)] : [];
}

function fork(value, left, right) {
  return new TreeNode(value, left, right);
}

function upTo(n) {
  return Array.from({ length: n }, (_, i) => i);
}

function answer() {
  return 42;
}

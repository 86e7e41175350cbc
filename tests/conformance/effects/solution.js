function reverseAll(nums) {
  nums.reverse();
}

function fillRow(row, grid) {
  grid[row].fill("#");
}

function zeroNegatives(nums) {
  const count = nums.filter((n) => n < 0).length;
  nums.forEach((n, i) => (nums[i] = n < 0 ? 0 : n));
  return count;
}

function dropSecond(head) {
  head.next = head.next.next;
}

function mirror(root) {
  if (!root) return;
  [root.left, root.right] = [root.right, root.left];
  mirror(root.left);
  mirror(root.right);
}

function countDown(n) {
  for (let i = n; i > 0; i--) console.log(i);
}

function noisyDouble(n) {
  process.stdout.write("debugging");
  return 2 * n;
}

// Wrong on purpose: it should change its argument.
function negateInPlace(nums) {
  return nums.map((n) => -n);
}

// Wrong on purpose: it should return a list.
function negatedCopy(nums) {
  nums.forEach((n, i) => (nums[i] = -n));
}

// Wrong on purpose: the third node leads back to the second.
function ring(head) {
  head.next.next.next = head.next;
  return head;
}

// Wrong on purpose: the left child's right child is the root.
function knot(root) {
  root.left.right = root;
  return root;
}

function twins(child) {
  return new TreeNode(0, child, child);
}

// Crashes on an empty list.
function firstValue(head) {
  return head.val;
}

function unwritten(n) {}

/**
 * @param {(TreeNode|null)} root
 * @returns {(TreeNode|null)}
 */
function invertTree(root) {
  if (root === null) return null;
  const left = invertTree(root.left);
  const right = invertTree(root.right);
  root.left = right;
  root.right = left;
  return root;
}

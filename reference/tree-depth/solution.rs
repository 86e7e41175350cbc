use std::cell::RefCell;
use std::rc::Rc;

pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}

pub fn max_depth(root: Option<Rc<RefCell<TreeNode>>>) -> i32 {
    match root {
        None => 0,
        Some(node) => {
            let node = node.borrow();
            // Cloning an `Rc` copies the pointer, not the subtree.
            let left = max_depth(node.left.clone());
            let right = max_depth(node.right.clone());
            1 + left.max(right)
        }
    }
}

type Tree = Option<Rc<RefCell<TreeNode>>>;

fn reverse_all(nums: &mut [i32]) {
    nums.reverse();
}

fn fill_row(row: usize, grid: &mut Vec<Vec<char>>) {
    grid[row].fill('#');
}

fn zero_negatives(nums: &mut Vec<i64>) -> usize {
    nums.iter_mut().filter(|n| **n < 0).map(|n| *n = 0).count()
}

fn drop_second(head: &mut Option<Box<ListNode>>) {
    let first = head.as_mut().unwrap();
    first.next = first.next.take().unwrap().next;
}

fn mirror(root: Tree) {
    if let Some(node) = root {
        let node = &mut *node.borrow_mut();
        std::mem::swap(&mut node.left, &mut node.right);
        mirror(node.left.clone());
        mirror(node.right.clone());
    }
}

fn count_down(n: i32) {
    for i in (1..=n).rev() {
        println!("{i}");
    }
}

fn noisy_double(n: i32) -> i32 {
    print!("debugging");
    2 * n
}

// Wrong on purpose: it should change its argument.
fn negate_in_place(nums: Vec<i32>) -> Vec<i32> {
    nums.iter().map(|n| -n).collect()
}

// Wrong on purpose: it should return a list.
fn negated_copy(nums: &mut Vec<i32>) {
    nums.iter_mut().for_each(|n| *n = -*n);
}

// Wrong on purpose: the left child's right child is the root.
fn knot(root: Tree) -> Tree {
    let left = root.as_ref()?.borrow().left.clone()?;
    left.borrow_mut().right = root.clone();
    root
}

fn twins(child: Tree) -> Tree {
    Some(Rc::new(RefCell::new(TreeNode { val: 0, left: child.clone(), right: child })))
}

// Crashes on an empty list.
fn first_value(head: Option<Box<ListNode>>) -> i32 {
    head.unwrap().val
}

fn unwritten(n: i32) -> i32 {
    todo!()
}

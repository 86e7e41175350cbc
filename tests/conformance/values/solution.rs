fn echo_int(value: i32) -> i32 {
    value
}

fn echo_long(value: i64) -> i64 {
    value
}

fn echo_double(value: f64) -> f64 {
    value
}

fn echo_bool(value: bool) -> bool {
    value
}

fn echo_char(value: char) -> char {
    value
}

fn echo_string(value: String) -> String {
    value
}

fn echo_longs(value: Vec<i64>) -> Vec<i64> {
    value
}

fn echo_bools(value: Vec<bool>) -> Vec<bool> {
    value
}

fn echo_char_grid(value: Vec<Vec<char>>) -> Vec<Vec<char>> {
    value
}

fn echo_double_grid(value: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    value
}

fn echo_string_grid(value: Vec<Vec<String>>) -> Vec<Vec<String>> {
    value
}

fn echo_cube(value: Vec<Vec<Vec<i32>>>) -> Vec<Vec<Vec<i32>>> {
    value
}

fn echo_list(value: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
    value
}

fn echo_tree(value: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
    value
}

fn echo_lists(value: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> {
    value
}

fn echo_trees(value: Vec<Option<Rc<RefCell<TreeNode>>>>) -> Vec<Option<Rc<RefCell<TreeNode>>>> {
    value
}

fn list_values(head: Option<Box<ListNode>>) -> Vec<i32> {
    std::iter::successors(head.as_ref(), |node| node.next.as_ref()).map(|node| node.val).collect()
}

fn inorder(root: &Option<Rc<RefCell<TreeNode>>>) -> Vec<i32> {
    let Some(node) = root.as_ref().map(|node| node.borrow()) else { return Vec::new() };
    [inorder(&node.left), vec![node.val], inorder(&node.right)].concat()
}

fn fork(val: i32, left: Option<Rc<RefCell<TreeNode>>>, right: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
    Some(Rc::new(RefCell::new(TreeNode { val, left, right })))
}

fn up_to(n: i32) -> Vec<i32> {
    (0..n).collect()
}

fn answer() -> i32 {
    42
}

fn half(n: i32) -> Result<i32, String> {
    if n % 2 == 0 { Ok(n / 2) } else { Err(format!("{n} is \"odd\"")) }
}

fn require_positive(n: i32) {
    assert!(n > 0, "not positive");
}

// Crashes on an empty list.
fn first_value(head: Option<Box<ListNode>>) -> i32 {
    head.unwrap().val
}

fn unwritten(n: i32) -> i32 {
    todo!()
}

fn refuse(message: &str) {
    panic!("{message}")
}

pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}

/// Removes the first digit of a number. One that has run out gives 0.
fn take_digit(number: &mut Option<Box<ListNode>>) -> i32 {
    match number.take() {
        Some(node) => {
            *number = node.next;
            node.val
        }
        None => 0,
    }
}

pub fn add_two_numbers(
    mut first: Option<Box<ListNode>>,
    mut second: Option<Box<ListNode>>,
) -> Option<Box<ListNode>> {
    let mut head = None;
    // The empty link at the end of the answer, where the next digit goes.
    let mut end = &mut head;
    let mut carry = 0;
    while first.is_some() || second.is_some() || carry > 0 {
        let total = take_digit(&mut first) + take_digit(&mut second) + carry;
        carry = total / 10;
        let node = Box::new(ListNode { val: total % 10, next: None });
        end = &mut end.insert(node).next;
    }
    head
}

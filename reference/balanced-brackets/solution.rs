pub fn is_balanced(text: String) -> bool {
    // The closing brackets that are still to come, with the next one on top.
    let mut expected = Vec::new();
    for bracket in text.chars() {
        match bracket {
            '(' => expected.push(')'),
            '[' => expected.push(']'),
            '{' => expected.push('}'),
            closing => {
                if expected.pop() != Some(closing) {
                    return false;
                }
            }
        }
    }
    expected.is_empty()
}

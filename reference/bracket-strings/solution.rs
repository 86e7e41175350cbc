/// Records every way to finish `text`, which has `open` brackets still open
/// and `unused` pairs not yet begun.
fn finish(text: &mut String, unused: i32, open: i32, found: &mut Vec<String>) {
    if unused == 0 && open == 0 {
        found.push(text.clone());
    }
    if unused > 0 {
        text.push('(');
        finish(text, unused - 1, open + 1, found);
        text.pop();
    }
    if open > 0 {
        text.push(')');
        finish(text, unused, open - 1, found);
        text.pop();
    }
}

pub fn generate_parenthesis(n: i32) -> Vec<String> {
    let mut found = Vec::new();
    finish(&mut String::new(), n, 0, &mut found);
    found
}

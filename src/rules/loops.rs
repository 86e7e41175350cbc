//! Finds loops: each keyword that makes one, and each `goto` that jumps backwards.

use std::collections::HashSet;

use super::code::{Code, Found};

pub fn loops(code: &Code) -> Vec<Found> {
    let (kinds, mut labels, mut found) = (code.constructs, HashSet::new(), Vec::new());
    for (index, token) in code.tokens.iter().enumerate().filter(|(_, token)| !token.within.demo) {
        let function = token.within.function;
        if token.parent == "labeled_statement" {
            labels.insert((function, token.text.as_str()));
        }
        // `do ... while (0)` does not count as a loop, since macros use it to group statements.
        let is_loop = match token.kind.as_str() {
            "goto" => labels.contains(&(function, code.text(index + 1))),
            "while" if (code.text(index + 2), code.text(index + 3)) == ("0", ")") => false,
            kind => {
                kinds.loop_keywords.contains(&kind)
                    && !kinds.not_loops.contains(&token.parent.as_str())
            }
        };
        if is_loop {
            found.push((
                code.place(token),
                format!("this `{}` makes a loop, and none is allowed", token.text),
            ));
        }
    }
    found
}

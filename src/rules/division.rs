//! Finds division, by an operator or by a function of the library.

use super::code::{Code, Found};
use super::forbid;

const OPERATORS: [&str; 4] = ["/", "/=", "//", "//="];
const FUNCTIONS: &str = "div ldiv lldiv divmod floordiv truediv floorDiv divide divideExact \
    checked_div wrapping_div div_euclid Div Quo";

pub fn divisions(code: &Code) -> Vec<Found> {
    let functions: Vec<_> = FUNCTIONS.split_whitespace().map(str::to_owned).collect();
    let mut found = forbid::uses(code, &functions);
    for token in code.tokens.iter().filter(|token| !token.within.demo) {
        // A slash is not always division: it also delimits a regex, and marks Python's
        // positional-only parameters.
        let is_operator = token.parent.contains("binary") || token.parent.contains("assignment");
        if is_operator && OPERATORS.contains(&token.kind.as_str()) {
            let words = format!("this `{}` divides, and no division is allowed", token.text);
            found.push((code.place(token), words));
        }
    }
    found
}

//! Plain words for those warnings of a C or C++ compiler that point at a bug.

use harness_languages::{Language, Warning};

/// Phrases of either compiler, and what each means. NAME stands for what the warning quotes.
const BUGS: [(&[&str], &str); 16] = [
    (
        &["is used uninitialized [", "is used uninitialized in", "is uninitialized when used"],
        "NAME is read before it is given a value; give it one where it is declared",
    ),
    (
        &["may be used uninitialized", "is used uninitialized whenever"],
        "NAME may be read before it is given a value; give it one where it is declared",
    ),
    (
        &["assignment used as truth value", "result of an assignment as a condition"],
        "this condition assigns, with `=`; to compare, write `==`",
    ),
    (
        &[
            "statement has no effect",
            "statement with no effect",
            "value computed is not used",
            "comparison result unused",
            "expression result unused",
        ],
        "a value is worked out here and then thrown away; is an `=` or a `return` missing?",
    ),
    (
        &[
            "control reaches end of non-void",
            "no return statement in function",
            "does not return a value",
        ],
        "the function that ends here can do so without a `return`",
    ),
    (
        &[
            "address of local variable",
            "reference to local variable",
            "stack memory associated with local",
        ],
        "this returns the address of a local variable, which is gone once the function returns; allocate the memory instead",
    ),
    (
        &["on array function parameter"],
        "an array parameter is only a pointer, so `sizeof` does not give its length; use the length that is passed",
    ),
    (
        &["does not compute the number of array elements", "will return the size of the pointer"],
        "`sizeof` a pointer does not give the length of an array; use the length that is passed",
    ),
    (
        &["operand of comma operator has no effect"],
        "what is on one side of this comma does nothing; `cin` takes `>>` before each variable, and an index its own `[]`",
    ),
    (&["division by zero", "remainder by zero"], "this divides by zero"),
    (
        &[
            "integer overflow in expression",
            "overflow in expression",
            "overflow in conversion from",
        ],
        "this number is too large for its type",
    ),
    (
        &["multi-character character constant", "character constant too long"],
        "single quotes hold one character; put a string in double quotes",
    ),
    (
        &["comparison between pointer and integer"],
        "this compares a string or a pointer with a character or a number; a character takes single quotes",
    ),
    (
        &["infinite recursion detected", "all paths through this function will call itself"],
        "every path through this function calls it again, so it never ends; it needs a base case",
    ),
    (
        &["expects a matching", "more '%' conversions than data arguments"],
        "this format has more `%` than there are values after it",
    ),
    (
        &[
            "comparison in operand of '&'",
            "comparison in operand of '|'",
            "comparison in operand of '^'",
            "& has lower precedence than",
        ],
        "the comparison here is made before the `&`, `|` or `^`; put that operation in parentheses",
    ),
];

/// Whether the bug behind a warning can let a case pass by luck.
pub fn is_lucky(warning: &Warning) -> bool {
    warning.message.contains("uninitialized")
}

pub fn bug(language: &Language, Warning { message, .. }: &Warning) -> Option<String> {
    if !matches!(language.id, "c" | "cpp") {
        return None;
    }
    let known = BUGS.iter().find(|(phrases, _)| phrases.iter().any(|it| message.contains(it)));
    let Some((_, meaning)) = known else { return wrong_format(message) };
    // The optimiser's own names, such as `*p_5` or `<anonymous>`, mean nothing to the student.
    let is_plain = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let name = message.split('\'').nth(1).filter(is_plain);
    Some(meaning.replace("NAME", &name.map_or("a variable".to_owned(), |name| format!("`{name}`"))))
}

/// Mismatches that work everywhere, such as `%d` for a `size_t`, are passed over.
fn wrong_format(message: &str) -> Option<String> {
    let quoted_after = |mark: &str| message.split_once(mark)?.1.split('\'').next();
    let wanted =
        quoted_after("expects argument of type '").or(quoted_after("format specifies type '"))?;
    let given = quoted_after("has type '")?;
    let real = quoted_after("{aka '").or(quoted_after("(aka '")).unwrap_or(given);
    let is_pointer = |kind: &str| kind.contains('*');
    let is_real = |kind: &str| kind.contains("double") || kind.contains("float");
    let size = |kind: &str| {
        ["char", "short", "float", "long double", "double", "long"]
            .iter()
            .position(|it| kind.contains(it))
    };
    let differs = match (is_pointer(wanted), is_pointer(real)) {
        (true, false) if !wanted.contains("char") && !wanted.contains("void") => {
            return Some("`scanf` needs the address of the variable; put `&` before it".to_owned());
        }
        (true, true) => size(wanted) != size(real) && !wanted.contains("void"),
        (false, false) => {
            is_real(wanted) != is_real(real)
                || (real.contains("long long") && !wanted.contains("long"))
        }
        _ => true,
    };
    let fitting = match size(real) {
        _ if real.contains("unsigned") => None,
        Some(0) => Some(if is_pointer(real) { "%s" } else { "%c" }),
        Some(2) => Some("%f"),
        Some(4) => Some("%lf"),
        Some(5) => Some(if real.contains("long long") { "%lld" } else { "%ld" }),
        None if real.starts_with("int") => Some("%d"),
        _ => None,
    };
    let advice = match fitting.filter(|_| is_pointer(wanted) == is_pointer(real)) {
        Some(fitting) => format!("; that takes `{fitting}`"),
        None => {
            "; check the letter after `%`, and that `scanf` has an `&` and `printf` none".to_owned()
        }
    };
    differs.then(|| format!("the format is for `{wanted}`, but it is given `{given}`{advice}"))
}

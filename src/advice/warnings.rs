//! Plain words for those warnings of a C or C++ compiler that point at a bug.

use harness_languages::{Language, Warning};

/// These phrases say that a variable is surely read before it is set.
const SURELY_UNSET: &[&str] =
    &["is used uninitialized [", "is used uninitialized in", "is uninitialized when used"];

/// Each row has the phrases of GCC and Clang for one bug, and our words for it. NAME stands for the
/// variable that the warning quotes.
const BUGS: [(&[&str], &str); 16] = [
    (SURELY_UNSET, "NAME is read before it is given a value; give it one where it is declared"),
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

/// Whether code with this warning can pass only by luck. "May be uninitialized" warnings do not
/// count: they are often false, especially for code that passed.
pub fn may_pass_by_luck(warning: &Warning) -> bool {
    SURELY_UNSET.iter().any(|phrase| warning.message.contains(phrase))
}

/// Returns plain words for a warning, if it points at a bug.
pub fn meaning(language: &Language, warning: &Warning) -> Option<String> {
    if !matches!(language.id, "c" | "cpp") {
        return None;
    }
    let message = &warning.message;
    let known = BUGS.iter().find(|(phrases, _)| phrases.iter().any(|it| message.contains(it)));
    let Some((_, meaning)) = known else { return wrong_format(message) };
    // The optimiser's own names, such as `*p_5` or `<anonymous>`, mean nothing to the student.
    let is_plain = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    match message.split('\'').nth(1).filter(is_plain) {
        Some(name) => Some(meaning.replace("NAME", &format!("`{name}`"))),
        // Without a variable's name, this is usually a false alarm. GCC gives it for allocated
        // memory whenever it cannot analyse the loop that fills that memory.
        None if message.contains("may be used uninitialized") => None,
        None => Some(meaning.replace("NAME", "a variable")),
    }
}

/// Explains a `printf` or `scanf` format that does not fit its argument. A mismatch that works
/// everywhere, such as `%d` for a `size_t`, is passed over.
fn wrong_format(message: &str) -> Option<String> {
    let quoted_after = |mark: &str| message.split_once(mark)?.1.split('\'').next();
    let wanted =
        quoted_after("expects argument of type '").or(quoted_after("format specifies type '"))?;
    let given = quoted_after("has type '")?;
    let underlying = quoted_after("{aka '").or(quoted_after("(aka '")).unwrap_or(given);
    let is_fractional = |name: &str| name.contains("double") || name.contains("float");
    let (wants_pointer, is_pointer) = (wanted.contains('*'), underlying.contains('*'));
    let is_harmful = match (wants_pointer, is_pointer) {
        (true, false) if !wanted.contains("char") && !wanted.contains("void") => {
            return Some("`scanf` needs the address of the variable; put `&` before it".to_owned());
        }
        (true, true) => base_type(wanted) != base_type(underlying) && !wanted.contains("void"),
        (false, false) => {
            is_fractional(wanted) != is_fractional(underlying)
                || (underlying.contains("long long") && !wanted.contains("long"))
        }
        _ => true,
    };
    if !is_harmful {
        return None;
    }
    let remedy = match format_for(underlying) {
        Some(format) if wants_pointer == is_pointer => format!("that takes `{format}`"),
        _ => "check the letter after `%`, and that `scanf` has an `&` and `printf` none".to_owned(),
    };
    Some(format!("the format is for `{wanted}`, but it is given `{given}`; {remedy}"))
}

/// Returns the word that determines a C type's size, such as `long` for `unsigned long`. Returns
/// `None` for a plain `int`.
fn base_type(name: &str) -> Option<&'static str> {
    let words = ["char", "short", "float", "long double", "double", "long"];
    words.into_iter().find(|word| name.contains(word))
}

fn format_for(type_name: &str) -> Option<&'static str> {
    if type_name.contains("unsigned") {
        return None;
    }
    match base_type(type_name) {
        Some("char") if type_name.contains('*') => Some("%s"),
        Some("char") => Some("%c"),
        Some("float") => Some("%f"),
        Some("double") => Some("%lf"),
        Some("long") if type_name.contains("long long") => Some("%lld"),
        Some("long") => Some("%ld"),
        None if type_name.starts_with("int") => Some("%d"),
        _ => None,
    }
}

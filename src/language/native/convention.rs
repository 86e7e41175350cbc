//! Calling a function in C's way, where an array is a pointer and its lengths travel beside it:
//!
//! `int **f(int **grid, int gridSize, int *gridColSize, int *returnSize, int **returnColumnSizes)`
//!
//! Each further level of lists adds one more such parameter, with one more `*`. An older form
//! returns lists of strings without `returnColumnSizes`; each is then a square grid.

use super::outline::{CType, Function, Outline};
use crate::value::{MAX_DEPTH, Signature, Type};

/// A call in C's way, as code that is valid in C and C++.
pub struct Plan {
    /// Declares the variables in which the function leaves the lengths of its result.
    pub setup: String,
    pub arguments: String,
    returns: CType,
    /// How many levels of the returned pointer are lists, rather than a string. None if their
    /// lengths are unknown.
    lists: Option<usize>,
}

impl Plan {
    /// `None` if the function's parameters do not follow the convention.
    pub fn new(function: &Function, signature: &Signature, outline: &Outline) -> Option<Self> {
        let mut params = function.params.iter().map(|param| outline.resolve(param)).peekable();
        let mut arguments = Vec::new();
        for (index, wanted) in signature.params.iter().enumerate() {
            let value = format!("harness_argument({index})");
            // The lengths may come first, as in `int n, int a[n]`.
            let depth = wanted.kind.depth();
            let before = if params.peek()?.pointers == 0 { depth } else { 0 };
            for level in 0..before {
                arguments.push(lengths(&value, level, &params.next()?)?);
            }
            arguments.push(argument(&value, &wanted.kind, &params.next()?)?);
            for level in before..depth {
                arguments.push(lengths(&value, level, &params.next()?)?);
            }
        }

        let returns = outline.resolve(&function.returns);
        let wanted = &signature.returns;
        let is_string = is_char(&returns)
            && (*wanted.scalar() == Type::String || returns.pointers > wanted.depth());
        let lists = returns.pointers.saturating_sub(usize::from(is_string));
        let outputs: Vec<CType> = params.collect();
        let mut levels: Vec<_> = outputs.iter().map(|output| output.pointers).collect();
        levels.sort_unstable();
        let is_complete = levels.into_iter().eq(1..=outputs.len()) && outputs.len() <= MAX_DEPTH;
        // A function with the wrong return type is still called, to say what came back.
        let are_squares = is_string && (lists, outputs.len()) == (2, 1);
        let is_expected = are_squares || [lists, wanted.depth()].contains(&outputs.len());
        if !is_complete || !is_expected {
            return None;
        }
        let mut setup = String::new();
        for CType { base, pointers, .. } in &outputs {
            let (level, variable) = (pointers - 1, format!("harness_lengths_{pointers}"));
            setup += &format!("static {base} {}{variable};\n", "*".repeat(level));
            setup += &format!("harness_result_lengths(&{variable}, {});\n", numbers(level, base));
            arguments.push(format!("&{variable}"));
        }
        let lists = (are_squares || lists <= outputs.len()).then_some(lists);
        Some(Self { setup, arguments: arguments.join(", "), returns, lists })
    }

    pub fn returns_pointer(&self) -> bool {
        self.returns.pointers > 0
    }

    /// A statement that makes the call and writes its result.
    pub fn reply(&self, call: &str, wanted: &Type) -> String {
        let CType { base, pointers, .. } = &self.returns;
        let other = |words| format!("{call}; harness_write_other(\"{words}\");");
        let is_record = base.starts_with("struct") || base.starts_with("union");
        let lists = match (pointers, self.lists) {
            (0, _) if base == "void" => return other("nothing (void)"),
            (0, _) if is_record => return other("a struct"),
            (_, Some(lists)) if !is_record && base != "void" => lists,
            _ => return other("a pointer"),
        };
        let layout = if lists < *pointers {
            strings(lists)
        } else {
            let kind = match wanted.scalar() {
                Type::Char | Type::String if is_char(&self.returns) => "'c'".to_owned(),
                // C has long said true and false with an int.
                Type::Bool => format!("HARNESS_KIND({base}) == 'd' ? 'd' : 'b'"),
                _ => format!("HARNESS_KIND({base})"),
            };
            format!("harness_layout_of({lists}, {kind}, sizeof({base}))")
        };
        let kind = if *pointers > 0 { "const void *" } else { base };
        format!(
            "{{ {kind} harness_result = {call}; harness_write_result(&harness_result, {layout}); }}"
        )
    }
}

fn is_char(kind: &CType) -> bool {
    kind.base.ends_with("char")
}

fn numbers(depth: usize, base: &str) -> String {
    format!("harness_layout_of({depth}, HARNESS_KIND({base}), sizeof({base}))")
}

fn strings(depth: usize) -> String {
    format!("harness_layout_of({depth}, 's', sizeof(void *))")
}

fn argument(value: &str, wanted: &Type, param: &CType) -> Option<String> {
    let (depth, is_string) = (wanted.depth(), *wanted.scalar() == Type::String);
    let fits = param.pointers == depth + usize::from(is_string) && (!is_string || is_char(param));
    (fits && !param.has_inline_rows).then(|| match wanted {
        Type::List(_) => {
            let layout = if is_string { strings(depth) } else { numbers(depth, &param.base) };
            format!("HARNESS_POINTER(harness_array({value}, {layout}))")
        }
        Type::String => format!("HARNESS_POINTER(harness_text({value}))"),
        Type::Double => format!("harness_real({value})"),
        _ => format!("harness_integer({value})"),
    })
}

/// The lengths of the lists `level` levels inside `value`. A plain number serves for a rectangle.
fn lengths(value: &str, level: usize, param: &CType) -> Option<String> {
    if param.pointers == 0 {
        let first = (0..level).fold(value.to_owned(), |list, _| format!("harness_item({list}, 0)"));
        return Some(format!("harness_length({first})"));
    }
    let layout = numbers(level, &param.base);
    (param.pointers == level)
        .then(|| format!("HARNESS_POINTER(harness_lengths({value}, {layout}))"))
}

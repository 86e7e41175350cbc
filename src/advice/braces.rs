//! Finds where a brace is missing, by the indentation. A compiler usually reports the error much
//! later in the file, on a correct line.

use harness_base::source::SourceFile;
use harness_languages::{Language, syntax};

struct Brace {
    line: usize,
    /// The columns of indentation of the brace's line.
    indent: usize,
    is_first_on_line: bool,
}

/// Returns advice on a file that has more braces of one kind than of the other.
pub fn unmatched(language: &Language, file: &SourceFile) -> Option<String> {
    let parsed = language.grammar.parse(&file.text)?;
    let (mut open, mut spare_closers) = (Vec::new(), 0);
    let (mut unclosed, mut unopened) = (None, None);
    let root = Some(parsed.root()).filter(|root| root.has_error())?;
    let margins: Vec<_> = file.text.split('\n').map(margin).collect();
    for node in syntax::descendants(root) {
        if node.is_missing() || !matches!(node.kind(), "{" | "}") {
            continue;
        }
        let at = node.start_position();
        let (blanks, indent) = margins[at.row];
        let brace = Brace { line: at.row + 1, indent, is_first_on_line: at.column == blanks };
        if node.kind() == "{" {
            open.push(brace);
            continue;
        }
        match open.pop() {
            None => spare_closers += 1,
            Some(opener) if brace.is_first_on_line && brace.indent < opener.indent => {
                unclosed.get_or_insert(opener.line);
            }
            Some(opener) if brace.is_first_on_line && brace.indent > opener.indent => {
                unopened.get_or_insert(brace.line);
            }
            Some(_) => {}
        }
    }
    let name = &file.name;
    if spare_closers > open.len() {
        let line = unopened?;
        return Some(format!(
            "{name} has more `}}` than `{{`. By the indentation, the `}}` on line {line} has no partner."
        ));
    }
    let line = unclosed.unwrap_or(open.last()?.line);
    if open.len() == spare_closers {
        return None;
    }
    Some(format!(
        "{name} has more `{{` than `}}`. By the indentation, the `{{` on line {line} is never closed."
    ))
}

/// Returns the width of the blanks that start a line, in bytes and in columns.
fn margin(line: &str) -> (usize, usize) {
    let blanks = &line[..line.len() - line.trim_start().len()];
    (blanks.len(), blanks.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(name: &str, text: &str) -> Option<String> {
        let file = SourceFile { name: name.to_owned(), text: text.to_owned() };
        unmatched(Language::of_file(name).unwrap(), &file)
    }

    #[test]
    fn the_indentation_tells_which_brace_is_alone() {
        let whole =
            "class A {\n  void f() {\n    if (a) {\n      g('{');\n    }\n  }\n  void h() {}\n};\n";
        for name in ["A.java", "a.cpp"] {
            assert_eq!(advice(name, &whole.replace("g(", "g((")), None);
            let unclosed = advice(name, &whole.replace("    }\n", "")).unwrap();
            assert!(unclosed.contains("`{` on line 3"), "{unclosed}");
            let unopened = advice(name, &whole.replace("(a) {", "(a)")).unwrap();
            assert!(unopened.contains("`}` on line 5"), "{unopened}");
        }
    }
}

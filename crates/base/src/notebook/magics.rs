//! Turns one cell into plain Python, line for line.
//!
//! The rules for what counts as a magic follow IPython's `inputtransformer2.py`.

use super::SKIPPED;
use super::scanner::Scanner;

/// An indented statement that is skipped leaves this behind, so that its block is not empty.
pub(super) const NO_STATEMENT: &str = "pass  ";
const BODY_RUNS: &str = " (the rest of the cell is run)";
const BODY_IS_SKIPPED: &str = " (with the rest of the cell)";

/// These cell magics run the rest of the cell as Python, and keep the variables that it sets.
const WRAPPERS: [&str; 4] = ["time", "capture", "prun", "debug"];
/// IPython takes a cell of one line for a magic if it starts with one of these, even without a `%`.
const BARE_MAGICS: &str = "cat cd clear conda cp env history load_ext ls matplotlib mkdir mv pip pwd \
    rm rmdir run who whos";
/// These magics and shell commands only show something, or set up the editor or the machine.
const HARMLESS: &str = "autoreload capture cat clear conda config debug echo head history html \
    javascript js latex load_ext ls lsmagic markdown matplotlib pip pip3 precision prun pwd reload_ext \
    svg time timeit who whos xmode";

#[derive(Default)]
pub(super) struct Converted {
    pub lines: Vec<String>,
    /// Whether the cell has `from __future__ import annotations`. A script may have that only at its
    /// top.
    pub postpones_annotations: bool,
}

pub(super) fn convert(source: &str) -> Converted {
    let lines = without_prompts(dedented(source.trim_end()));
    let is_one_line = lines.iter().filter(|line| !line.trim().is_empty()).count() == 1;
    let mut converted = Converted::default();
    let mut scanner = Scanner::default();
    let mut has_code = false;
    let mut rest = lines.into_iter();
    while let Some(line) = rest.next() {
        let statement = line.trim();
        if !scanner.is_between_statements() || statement.is_empty() || statement.starts_with('#') {
            scanner.scan(line);
            converted.lines.push(line.to_owned());
            continue;
        }
        if !has_code && statement.starts_with("%%") && !statement.ends_with('?') {
            if WRAPPERS.contains(&command_of(statement)) {
                converted.lines.push(format!("{SKIPPED}{statement}{BODY_RUNS}"));
            } else {
                converted.lines.push(format!("{SKIPPED}{statement}{BODY_IS_SKIPPED}"));
                converted.lines.extend(rest.by_ref().map(|line| format!("#   {line}")));
            }
            continue;
        }
        has_code = true;
        if line.starts_with("from __future__ import ") && !line.contains(['(', '\\', ';']) {
            converted.postpones_annotations |= line.contains("annotations");
            converted.lines.push(format!("# {line}"));
            continue;
        }
        let python = without_timing(line);
        if !(needs_ipython(&python) || (is_one_line && is_bare_magic(statement))) {
            scanner.scan(&python);
            converted.lines.push(python);
            continue;
        }
        let indent = indent_of(line);
        let filler = if indent.is_empty() { "" } else { NO_STATEMENT };
        converted.lines.push(format!("{indent}{filler}{SKIPPED}{statement}"));
        let mut last = line;
        while last.ends_with('\\')
            && let Some(continued) = rest.next()
        {
            converted.lines.push(format!("#   {continued}"));
            last = continued;
        }
    }
    converted
}

/// Whether no later statement can depend on this one, which was skipped.
pub(super) fn is_harmless(statement: &str) -> bool {
    let is_help = statement.starts_with('?') || statement.ends_with('?');
    let is_command = statement.starts_with(['%', '!']) || is_bare_magic(statement);
    let is_listed = HARMLESS.split(' ').any(|name| name == command_of(statement));
    let writes_a_file = statement.contains(" >");
    is_help || (is_command && is_listed && !writes_a_file)
}

/// Returns `pip` for `%pip install numpy` or `! pip install numpy`.
fn command_of(statement: &str) -> &str {
    statement.trim_start_matches(['%', '!']).split_whitespace().next().unwrap_or_default()
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Splits a cell into lines, and removes the indentation that they all share. As in IPython, a
/// line of blanks becomes empty, even inside a string.
fn dedented(source: &str) -> Vec<&str> {
    let written = source.split('\n').filter(|line| !line.trim().is_empty());
    let shared = written.map(indent_of).reduce(|shared, indent| {
        let same = shared.bytes().zip(indent.bytes()).take_while(|(one, other)| one == other);
        &shared[..same.count()]
    });
    let shared = shared.unwrap_or_default();
    let lines = source.split('\n').map(|line| if indent_of(line) == line { "" } else { line });
    lines.map(|line| line.strip_prefix(shared).unwrap_or(line)).collect()
}

/// Removes the prompts from a cell that was pasted from Python's console.
fn without_prompts(mut lines: Vec<&str>) -> Vec<&str> {
    let first = lines.iter().find(|line| !line.trim().is_empty());
    if first.is_some_and(|line| line.starts_with(">>>")) {
        for line in &mut lines {
            if let Some(code) = line.strip_prefix(">>>").or_else(|| line.strip_prefix("...")) {
                *line = code.strip_prefix(' ').unwrap_or(code);
            }
        }
    }
    lines
}

/// Splits a line after the `=` of an assignment, or else after its indentation. A magic can start
/// at either place.
fn split_at_value(line: &str) -> (&str, &str) {
    let equals = Scanner::default().scan(line).first_equals;
    let start = match equals {
        Some(equals) if !line.trim_start().starts_with(['%', '!', '?']) => equals + 1,
        _ => 0,
    };
    line.split_at(start + indent_of(&line[start..]).len())
}

/// Returns `x = f()` for `%time x = f()` and for `x = %time f()`, both of which set `x`.
fn without_timing(line: &str) -> String {
    let (start, value) = split_at_value(line);
    match value.strip_prefix("%time ").map(str::trim_start) {
        Some(code) if !code.is_empty() && !code.starts_with('#') => format!("{start}{code}"),
        _ => line.to_owned(),
    }
}

/// Whether a line that starts a statement is a magic, a shell command or a request for help.
fn needs_ipython(line: &str) -> bool {
    let statement = line.trim_start();
    let mut scanner = Scanner::default();
    let asks_for_help = scanner.scan(line).ends_in_question_mark;
    let is_whole = scanner.is_between_statements();
    statement.starts_with(['%', '!', '?'])
        || split_at_value(line).1.starts_with(['%', '!'])
        || (is_whole && (asks_for_help || statement.starts_with("get_ipython().")))
}

/// Whether a statement is a command such as `pip install numpy`, and not Python that uses a variable
/// of that name, such as `ls = []`.
fn is_bare_magic(statement: &str) -> bool {
    let mut words = statement.split_whitespace();
    let command = words.next().unwrap_or_default();
    let is_argument = |word: &str| {
        word.starts_with(|c: char| c.is_alphanumeric() || "-./~\"'".contains(c))
            && !word.contains('=')
    };
    let Some(second) = words.next() else {
        return ["ls", "pwd", "who", "whos"].contains(&command);
    };
    BARE_MAGICS.split(' ').any(|name| name == command)
        && is_argument(second)
        && !statement.contains('(')
}

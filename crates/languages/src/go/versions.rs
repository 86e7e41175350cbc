//! Recognises code that was written for a later Go than the installed one.

use harness_base::source::{SourceFile, Sources};
use tree_sitter::Node;

use super::companions::is_manifest;
use crate::{CompileError, ErrorKind, SourceLine, Toolchain, syntax};

/// Each row has a minor version and the standard packages that it added.
const LATER_PACKAGES: &[(u32, &str)] = &[
    (21, "cmp log/slog maps slices"),
    (22, "go/version math/rand/v2"),
    (23, "iter structs unique"),
    (24, "crypto/hkdf crypto/pbkdf2 crypto/sha3 weak"),
];

/// Each row has a minor version of Go, a package or type, and the names that the version added to
/// it. Only names that are likely in exercises are listed. An empty second field marks unqualified
/// names, such as built-ins.
const LATER_NAMES: &[(u32, &str, &str)] = &[
    (20, "bytes", "Clone CutPrefix CutSuffix"),
    (20, "context", "Cause WithCancelCause"),
    (20, "errors", "Join"),
    (20, "strings", "CutPrefix CutSuffix"),
    (20, "time", "DateOnly DateTime TimeOnly"),
    (20, "time.Time", "Compare"),
    (21, "", "clear cmp maps slices"),
    (21, "bytes", "ContainsFunc"),
    (21, "context", "AfterFunc WithoutCancel"),
    (21, "errors", "ErrUnsupported"),
    (21, "strings", "ContainsFunc"),
    (21, "sync", "OnceFunc OnceValue OnceValues"),
    (22, "cmp", "Or"),
    (22, "reflect", "TypeFor"),
    (22, "slices", "Concat"),
    (23, "", "iter"),
    (23, "maps", "All Collect Insert Keys Values"),
    (23, "slices", "All AppendSeq Backward Chunk Collect Repeat Sorted SortedFunc Values"),
    (24, "bytes", "FieldsFuncSeq FieldsSeq Lines SplitAfterSeq SplitSeq"),
    (24, "strings", "FieldsFuncSeq FieldsSeq Lines SplitAfterSeq SplitSeq"),
    (25, "sync.WaitGroup", "Go"),
    (26, "errors", "AsType"),
];

/// These limits bound the work of `kept_loop_variable`, which scans the enclosing loops again for
/// each closure and each `&`.
const MAX_REFERENCES: usize = 200;
const MAX_DEPTH: usize = 24;

/// From this minor version, each iteration of a loop has its own copy of the loop's variables.
const OWN_LOOP_VARIABLES: u32 = 22;

/// Defines a function that is built in from Go 1.21, for an older Go.
pub(crate) fn built_in(name: &str) -> Option<String> {
    let (_, beats) = [("min", '<'), ("max", '>')].into_iter().find(|(known, _)| *known == name)?;
    // As with the built-in, the result is NaN if any argument is. `x != x` tests for NaN.
    Some(format!(
        "func {name}[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 \
         | ~uint64 | ~float32 | ~float64 | ~string](best T, others ...T) T {{ \
         for _, x := range others {{ if x {beats} best || x != x {{ best = x }} }}; return best }}\n"
    ))
}

pub(crate) fn needs(minor: u32) -> ErrorKind {
    ErrorKind::needs_newer(format!("Go 1.{minor}"))
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub(crate) fn first_with_package(path: &str) -> Option<u32> {
    LATER_PACKAGES.iter().find(|(_, paths)| is_listed(paths, path)).map(|(minor, _)| *minor)
}

/// The installed Go rejected `line` with `message`. If a later Go accepts it, returns the earliest
/// minor version that does.
pub(crate) fn first_to_accept(toolchain: &Toolchain, message: &str, line: &str) -> Option<u32> {
    let minor = if let Some(name) = message.strip_prefix("undefined: ") {
        let (owner, name) = name.split_once('.').unwrap_or(("", name));
        first_with_name(owner, name)?
    } else if let Some((_, rest)) = message.split_once(" undefined (type ") {
        let (owner, name) = rest.split_once(" has no field or method ")?;
        first_with_name(&owner.replace(['*', '"'], ""), name.trim_end_matches(')'))?
    } else if message.starts_with("cannot range over") {
        first_to_range_over(message)?
    } else if message.contains("generic type") && message.contains("alias") {
        24
    } else if message.ends_with("is not a type") && has_new_of_a_value(message, line) {
        26
    } else {
        return None;
    };
    let (_, installed) = toolchain.release();
    if minor > installed { Some(minor) } else { None }
}

fn first_with_name(owner: &str, name: &str) -> Option<u32> {
    let mut additions = LATER_NAMES.iter();
    let (minor, ..) =
        additions.find(|(_, known, names)| *known == owner && is_listed(names, name))?;
    Some(*minor)
}

/// Reads a message such as "cannot range over n (variable of type int)".
fn first_to_range_over(message: &str) -> Option<u32> {
    let kind = message.rsplit_once(" of type ").map_or(message, |(_, kind)| kind);
    let is_whole = ["int", "uint", "byte", "rune"].iter().any(|start| kind.starts_with(start));
    if (is_whole && !kind.starts_with("interface")) || message.contains("untyped int") {
        return Some(22);
    }
    let is_iterator = kind.starts_with("func(") && kind.contains(") bool)");
    if is_iterator { Some(23) } else { None }
}

fn has_new_of_a_value(message: &str, line: &str) -> bool {
    let value = message.split(' ').next().unwrap_or_default();
    line.contains(&format!("new({value}"))
}

/// See `Clues::written_for_newer`.
pub(crate) fn written_for_newer(sources: &Sources, toolchain: &Toolchain) -> Option<CompileError> {
    let (_, installed) = toolchain.release();
    if let Some((minor, place)) = sources.all().filter(|file| is_manifest(file)).find_map(declared)
    {
        let error = CompileError::new(format!("it asks for Go 1.{minor}"), "");
        return (minor > installed).then(|| error.at(place).of_kind(needs(minor)));
    }
    if installed >= OWN_LOOP_VARIABLES {
        return None;
    }
    let place = sources.all().find_map(kept_loop_variable)?;
    let message = format!(
        "a loop's variable is kept beyond its turn, and before Go 1.{OWN_LOOP_VARIABLES} all turns share it"
    );
    Some(CompileError::new(message, "").at(place).of_kind(needs(OWN_LOOP_VARIABLES)))
}

/// Reads the minor version on the `go` line of a go.mod.
fn declared(manifest: &SourceFile) -> Option<(u32, SourceLine)> {
    manifest.text.lines().enumerate().find_map(|(index, line)| {
        let mut words = line.split_whitespace();
        if words.next()? != "go" {
            return None;
        }
        let rest = words.next()?.strip_prefix("1.")?;
        let minor = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some((minor, SourceLine::of(manifest, index + 1)))
    })
}

/// Finds the first line where a loop variable outlives its iteration, because its address is stored
/// or a closure captures it.
fn kept_loop_variable(file: &SourceFile) -> Option<SourceLine> {
    let text = &file.text;
    let parsed = syntax::grammars::GO.parse(text)?;
    let is_reference = |node: &Node| {
        node.kind() == "func_literal"
            || (node.kind() == "unary_expression" && syntax::text_of(*node, text).starts_with('&'))
    };
    let references = parsed.nodes().filter(is_reference).take(MAX_REFERENCES);
    let mut keepers = references.filter(|node| is_kept(*node, text));
    let keeper = keepers.find(|keeper| {
        let holders = std::iter::successors(keeper.parent(), Node::parent).take(MAX_DEPTH);
        let mut variables = holders.flat_map(|holder| loop_variables(holder, text));
        variables.any(|name| refers_to(*keeper, name, text))
    })?;
    Some(SourceLine::of(file, keeper.start_position().row + 1))
}

/// Tells whether a pointer or a closure is stored, or is run later by `go` or `defer`. If it is
/// only passed to a call, as in `fmt.Scan(&n)` or `sort.Slice`, it is assumed to be unused once the
/// call returns.
fn is_kept(node: Node, text: &str) -> bool {
    let holders: Vec<_> = std::iter::successors(node.parent(), Node::parent).take(2).collect();
    let [parent, outer] = holders[..] else { return false };
    match (parent.kind(), outer.kind()) {
        ("argument_list", _) => syntax::field(outer, "function", text) == Some("append"),
        (_, "go_statement" | "defer_statement" | "assignment_statement") => true,
        (kind, _) => kind == "literal_element" || kind == "send_statement",
    }
}

/// Lists the variables that a `for` declares, except those that its body copies, as with `i := i`.
fn loop_variables<'a>(node: Node, text: &'a str) -> Vec<&'a str> {
    let (Some(clause), "for_statement") = (node.named_child(0), node.kind()) else {
        return Vec::new();
    };
    let declaration = clause.child_by_field_name("initializer").unwrap_or(clause);
    if !syntax::text_of(declaration, text).contains(":=") {
        return Vec::new();
    }
    let body = syntax::field(node, "body", text).unwrap_or_default();
    let names = syntax::field(declaration, "left", text).unwrap_or_default().split(',');
    names.map(str::trim).filter(|name| !body.contains(&format!("{name} := {name}"))).collect()
}

fn refers_to(keeper: Node, name: &str, text: &str) -> bool {
    let mentions = |part: Node| {
        syntax::descendants(part)
            .any(|node| node.kind() == "identifier" && syntax::text_of(node, text) == name)
    };
    if keeper.kind() == "func_literal" {
        let is_parameter = keeper.child_by_field_name("parameters").is_some_and(mentions);
        return !is_parameter && mentions(keeper);
    }
    syntax::field(keeper, "operand", text) == Some(name)
}

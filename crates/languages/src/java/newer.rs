//! Tells code that is written for a newer Java from code that is wrong.

use tree_sitter::Node;

use super::outline::JavaFile;
use crate::syntax;

/// Newer JDK methods that solutions are likely to use. Each row has a release, some classes, and
/// the methods that the release added to them.
const METHODS: &[(u32, &str, &str)] = &[
    (12, "String", "indent transform"),
    (12, "Collectors", "teeing"),
    (15, "String", "formatted stripIndent"),
    (15, "StringBuilder CharSequence", "isEmpty"),
    (16, "Stream", "toList mapMulti"),
    (18, "Math", "ceilDiv ceilMod"),
    (19, "HashMap HashSet", "newHashMap newHashSet"),
    (21, "Math", "clamp"),
    (21, "String", "splitWithDelimiters"),
    (21, "Thread", "ofVirtual ofPlatform startVirtualThread"),
    (21, "Executors", "newVirtualThreadPerTaskExecutor"),
    (21, "StringBuilder", "repeat"),
    (
        21,
        "List ArrayList Stack Vector TreeSet SortedSet NavigableSet LinkedHashSet",
        "getFirst getLast addFirst addLast removeFirst removeLast reversed",
    ),
    (21, "Deque ArrayDeque LinkedList TreeMap", "reversed"),
    (
        21,
        "LinkedHashMap",
        "firstEntry lastEntry pollFirstEntry pollLastEntry putFirst putLast reversed",
    ),
    (24, "Stream", "gather"),
    (25, "Math", "powExact"),
];

/// Returns the feature that an error on this line may be about, and the release that brought it.
/// Only features that came after `release` count.
pub(crate) fn feature(
    code: &str,
    line: usize,
    message: &str,
    release: u32,
) -> Option<(String, u32)> {
    let outline = JavaFile::of(code);
    let is_here = |node: &Node| {
        (node.start_position().row..=node.end_position().row).contains(&line.saturating_sub(1))
            && !node.has_error()
    };
    let in_syntax = outline.nodes().filter(is_here).filter_map(|node| syntax_feature(node, code));
    let features = in_syntax.map(|(words, since)| (words.to_owned(), since));
    let on_line = code.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let features = features.chain(line_feature(on_line, message));
    features.chain(library_feature(message)).filter(|(_, since)| *since > release).last()
}

fn syntax_feature(node: Node, code: &str) -> Option<(&'static str, u32)> {
    let text = syntax::text_of(node, code);
    let parent = node.parent().map_or("", |parent| parent.kind());
    Some(match node.kind() {
        "switch_rule" | "yield_statement" => ("a switch with -> or yield", 14),
        "string_literal" if text.starts_with("\"\"\"") => ("a text block", 15),
        "record_declaration" => ("a record", 16),
        "instanceof_expression" if node.child_by_field_name("name").is_some() => {
            ("instanceof with a variable", 16)
        }
        "sealed" | "permits" => ("a sealed class", 17),
        "record_pattern" => ("a record pattern", 21),
        "pattern" | "null_literal" if parent == "switch_label" => ("a pattern in a switch", 21),
        "underscore_pattern" => ("_ as a name", 22),
        "identifier" if text == "_" => ("_ as a name", 22),
        "program" if has_bare_main(node, code) => ("a main outside any class", 25),
        _ => return None,
    })
}

fn has_bare_main(program: Node, code: &str) -> bool {
    syntax::children(program).into_iter().any(|node| {
        node.kind() == "method_declaration" && syntax::field(node, "name", code) == Some("main")
    })
}

/// Recognises the features that the grammar does not know, from the line or from javac's message.
fn line_feature(line: &str, message: &str) -> Option<(String, u32)> {
    let words = if line.trim_start().starts_with("import module ") {
        "`import module`"
    } else if message.contains("must be first statement in constructor") {
        "a statement before super(...) or this(...)"
    } else {
        return None;
    };
    Some((words.to_owned(), 25))
}

/// Recognises a newer method from javac's `symbol: method getLast()` and `location: variable a of
/// type java.util.List<..>`.
fn library_feature(message: &str) -> Option<(String, u32)> {
    let field = |name| message.lines().find_map(|line| line.trim().strip_prefix(name));
    let symbol = field("symbol:")?.trim();
    if symbol == "variable IO" || symbol == "class IO" {
        return Some(("the class IO".to_owned(), 25));
    }
    let method = symbol.strip_prefix("method ")?.split('(').next()?;
    let owner = field("location:")?.split('<').next()?.rsplit(' ').next()?;
    let class = owner.strip_prefix("java.")?.rsplit('.').next()?;
    let has = |words: &str, word| words.split(' ').any(|each| each == word);
    let (since, ..) =
        METHODS.iter().find(|(_, classes, methods)| has(classes, class) && has(methods, method))?;
    Some((format!("{class}.{method}"), *since))
}

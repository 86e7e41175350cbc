//! Tells code that is written for a later Python from code that is wrong.

use harness_base::source::Sources;
use tree_sitter::Node;

use super::{outline, python2};
use crate::{SourceLine, syntax};

/// Newer library features that solutions are likely to use. Each row has a minor version of Python
/// 3, a module or class, and the names that the version added to it. If the second field is empty,
/// the names are new modules.
const ADDITIONS: &[(u32, &str, &str)] = &[
    (9, "", "graphlib zoneinfo"),
    (9, "functools", "cache"),
    (9, "math", "lcm nextafter ulp"),
    (9, "random", "randbytes"),
    (9, "str", "removeprefix removesuffix"),
    (9, "typing", "Annotated"),
    (10, "dataclasses", "KW_ONLY"),
    (10, "int", "bit_count"),
    (10, "itertools", "pairwise"),
    (10, "statistics", "correlation covariance linear_regression"),
    (10, "typing", "Concatenate ParamSpec TypeAlias TypeGuard"),
    (10, "Counter", "total"),
    (11, "", "tomllib"),
    (11, "asyncio", "TaskGroup timeout"),
    (11, "contextlib", "chdir"),
    (11, "datetime", "UTC"),
    (11, "enum", "ReprEnum StrEnum"),
    (11, "math", "cbrt exp2"),
    (11, "operator", "call"),
    (11, "typing", "LiteralString Never NotRequired Required Self Unpack assert_never"),
    (12, "calendar", "Day Month"),
    (12, "int", "is_integer"),
    (12, "itertools", "batched"),
    (12, "math", "sumprod"),
    (12, "random", "binomialvariate"),
    (12, "typing", "TypeAliasType override"),
    (12, "Fraction", "is_integer"),
    (12, "PosixPath", "walk"),
    (13, "copy", "replace"),
    (13, "math", "fma"),
    (13, "os", "process_cpu_count"),
    (13, "queue", "ShutDown"),
    (13, "re", "PatternError"),
    (13, "statistics", "kde kde_random"),
    (13, "typing", "NoDefault ReadOnly TypeIs"),
    (13, "warnings", "deprecated"),
    (14, "", "annotationlib compression"),
    (14, "datetime.date", "strptime"),
    (14, "datetime.time", "strptime"),
    (14, "functools", "Placeholder"),
    (14, "heapq", "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max"),
    (14, "operator", "is_none is_not_none"),
    (14, "PosixPath", "copy copy_into move move_into"),
];

/// Keyword arguments that were added later: the minor version, and the error of an older Python.
const ARGUMENTS: &[(u32, &str)] = &[
    (10, "zip() takes no keyword arguments"),
    (10, "dataclass() got an unexpected keyword argument 'slots'"),
    (10, "dataclass() got an unexpected keyword argument 'kw_only'"),
    (10, "'key' is an invalid keyword argument for bisect_"),
    (10, "'key' is an invalid keyword argument for insort_"),
];

/// These limits bound how many nodes of a line are examined, and how many ancestors of each.
/// tree-sitter is slow to find the parent of a deeply nested node.
const MAX_NODES: usize = 1000;
const MAX_DEPTH: usize = 16;

/// Something that the code uses, and the minor version of Python 3 that brought it.
pub(crate) struct Feature {
    words: String,
    since: u32,
}

impl Feature {
    fn new(words: &str, since: u32) -> Self {
        Self { words: words.to_owned(), since }
    }

    pub(crate) fn version(&self) -> String {
        format!("Python 3.{}", self.since)
    }

    pub(crate) fn told(&self) -> String {
        format!("{} needs {}", self.words, self.version())
    }
}

/// Python 3.`minor` gave a syntax error at `place`. Returns the newer syntax that caused it, if
/// any. Returns `None` if no version of Python 3 would accept the file.
pub(crate) fn in_syntax(place: &SourceLine, sources: &Sources, minor: u32) -> Option<Feature> {
    let text = &sources.all().find(|file| file.name == place.file)?.text;
    let parsed = outline::parse(text)?;
    let nodes = || parsed.nodes();
    let is_broken = |node: Node| {
        let is_unparsed = node.is_error() || node.is_missing();
        (is_unparsed && !is_in_type_default(node, text))
            || python2::replacement(node, text).is_some()
    };
    if nodes().any(is_broken) {
        return None;
    }
    let features = nodes().filter(|node| is_on_line(*node, place.line)).take(MAX_NODES);
    let features = features.filter_map(|node| syntax_feature(node, text, place.line));
    features.filter(|feature| feature.since > minor).max_by_key(|feature| feature.since)
}

fn is_on_line(node: Node, line: usize) -> bool {
    (node.start_position().row + 1..=node.end_position().row + 1).contains(&line)
}

fn syntax_feature(node: Node, text: &str, line: usize) -> Option<Feature> {
    let starts_here = node.start_position().row + 1 == line;
    let code = syntax::text_of(node, text);
    let (words, since) = match node.kind() {
        "with_clause" if code.starts_with('(') && code.contains(" as ") => {
            ("`with` and its items in brackets", 9)
        }
        "match_statement" if starts_here => ("`match`", 10),
        "except_clause" if starts_here && code["except".len()..].trim_start().starts_with('*') => {
            ("`except*`", 11)
        }
        "except_clause" if starts_here && python2::lists_bare_classes(node, text) => {
            ("`except A, B:` without brackets around the classes", 14)
        }
        "type_alias_statement" => ("a `type` statement", 12),
        _ if is_type_parameters(node) && code.contains('=') => ("a type parameter's default", 13),
        _ if is_type_parameters(node) => ("a type parameter in square brackets", 12),
        "string_start" if code.contains(['t', 'T']) => ("a t-string", 14),
        "interpolation" if needs_later_f_strings(node, text) => {
            ("the same quote, a backslash or a line break inside an f-string's braces", 12)
        }
        _ => return None,
    };
    Some(Feature::new(words, since))
}

/// Whether a node is the `[T]` of `def first[T](items)`, and not that of `list[T]`.
fn is_type_parameters(node: Node) -> bool {
    node.parent().and_then(|parent| parent.child_by_field_name("type_parameters")) == Some(node)
}

/// Whether a node is inside type parameters that have a default, as in `class Box[T = int]`. That
/// is valid Python, but our grammar reports it as an error.
fn is_in_type_default(node: Node, text: &str) -> bool {
    let mut holders = std::iter::successors(Some(node), Node::parent).take(MAX_DEPTH);
    holders.any(|holder| is_type_parameters(holder) && syntax::text_of(holder, text).contains('='))
}

fn needs_later_f_strings(interpolation: Node, text: &str) -> bool {
    let Some(end) = interpolation.parent().and_then(|string| syntax::children(string).pop()) else {
        return false;
    };
    let (quote, code) = (syntax::text_of(end, text), syntax::text_of(interpolation, text));
    let is_on_one_line = quote.len() == 1;
    code.contains(quote) || code.contains('\\') || (is_on_one_line && code.contains('\n'))
}

/// Returns the later feature whose absence caused an uncaught error. `place` is the line that
/// raised the error.
pub(crate) fn in_error(
    error: &str,
    message: &str,
    place: Option<&SourceLine>,
    sources: &Sources,
) -> Option<Feature> {
    let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
    let annotations = || place.map(|place| Line::at(place, sources)).unwrap_or_default();
    match (error, &quoted[..]) {
        ("ModuleNotFoundError", [module, ..]) => addition("", module),
        ("ImportError", [name, module, ..]) => addition(module, name),
        ("AttributeError", [owner, name, ..]) => addition(owner, name),
        // From 3.14, an annotation is not evaluated until something asks for it.
        ("NameError", [name, ..]) if annotations().names_only_in_annotations(name) => {
            Some(Feature::new(&format!("an annotation that names {name} before it is defined"), 14))
        }
        ("TypeError", _) if message.starts_with("unsupported operand type(s) for |") => {
            let since = if quoted.contains(&"str") { 14 } else { 10 };
            annotations()
                .has_annotation_with('|')
                .then(|| Feature::new("this `|` in an annotation", since))
        }
        ("TypeError", ["type" | "ABCMeta"]) if annotations().subscripts_a_builtin() => {
            Some(Feature::new("an annotation such as list[int]", 9))
        }
        ("TypeError", _) => {
            let (since, _) = ARGUMENTS.iter().find(|(_, words)| message.starts_with(words))?;
            Some(Feature::new("this keyword argument", *since))
        }
        _ => None,
    }
}

fn addition(owner: &str, name: &str) -> Option<Feature> {
    let has_name = |names: &str| names.split(' ').any(|known| known == name);
    let (since, ..) =
        ADDITIONS.iter().find(|(_, known, names)| *known == owner && has_name(names))?;
    Some(Feature::new(format!("{owner}.{name}").trim_start_matches('.'), *since))
}

/// The annotations on one line, and the names that it has inside and outside them.
#[derive(Default)]
struct Line {
    annotations: Vec<String>,
    names_inside: Vec<String>,
    names_outside: Vec<String>,
}

impl Line {
    fn at(place: &SourceLine, sources: &Sources) -> Self {
        let mut line = Self::default();
        let Some(file) = sources.all().find(|file| file.name == place.file) else { return line };
        let Some(parsed) = outline::parse(&file.text) else { return line };
        let nodes = parsed.nodes();
        for node in nodes.filter(|node| node.start_position().row + 1 == place.line).take(MAX_NODES)
        {
            let mut holders = std::iter::successors(Some(node), Node::parent).take(MAX_DEPTH);
            let list = match node.kind() {
                "type" => &mut line.annotations,
                "identifier" if holders.any(|it| it.kind() == "type") => &mut line.names_inside,
                "identifier" => &mut line.names_outside,
                _ => continue,
            };
            list.push(syntax::text_of(node, &file.text).to_owned());
        }
        line
    }

    fn names_only_in_annotations(&self, name: &str) -> bool {
        let is_among = |names: &[String]| names.iter().any(|known| known == name);
        is_among(&self.names_inside) && !is_among(&self.names_outside)
    }

    fn has_annotation_with(&self, sign: char) -> bool {
        self.annotations.iter().any(|annotation| annotation.contains(sign))
    }

    fn subscripts_a_builtin(&self) -> bool {
        let generics = ["list[", "dict[", "set[", "tuple[", "deque[", "type["];
        self.annotations.iter().any(|it| generics.iter().any(|generic| it.contains(generic)))
    }
}

//! What a variable or a field holds, as far as its declarations and assignments show.
//!
//! This tells `self.items.pop()`, which is a list's method, from `self.rest.pop()`, which may be the
//! student's own. Wherever the code leaves a doubt, the answer is `Unknown`.

use std::collections::{HashMap, HashSet};

use harness_languages::syntax::{self, Declarator};
use tree_sitter::Node;

use super::code::Code;

/// The containers of all languages' libraries. A student's class of the same name comes first.
const CONTAINERS: &str = "Array ArrayDeque ArrayList BTreeMap BTreeSet BinaryHeap Collection Counter \
    Deque Dict HashMap HashSet LinkedHashMap LinkedHashSet LinkedList List Map OrderedDict \
    PriorityQueue Queue Set Stack String StringBuilder TreeMap TreeSet Vec VecDeque Vector array \
    defaultdict deque dict forward_list list map multimap multiset priority_queue queue set stack \
    str string unordered_map unordered_set vec vector";
const CONTAINER_LITERALS: [&str; 8] = [
    "array",
    "dictionary",
    "dictionary_comprehension",
    "list",
    "list_comprehension",
    "set",
    "set_comprehension",
    "string",
];
const NULLS: [&str; 5] = ["none", "null", "null_literal", "nil", "undefined"];
const MEMBERS: [&str; 5] =
    ["attribute", "field_access", "field_expression", "member_expression", "selector_expression"];

/// One place where a name is declared or assigned.
pub(super) struct Binding {
    /// None for a field or a global.
    function: Option<usize>,
    name: String,
    is_declared_type: bool,
    source: Source,
}

enum Source {
    Container,
    /// A type or a constructor.
    Named(String),
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holder<'a> {
    Container,
    /// An object of this class of the student's, and of no class that extends it.
    Own(&'a str),
    Unknown,
}

/// By the function whose variable it is, and its name.
pub type Holders<'a> = HashMap<(Option<usize>, &'a str), Holder<'a>>;

pub fn of(code: &Code) -> Holders<'_> {
    let classes: HashSet<_> = code.functions.iter().filter_map(|it| it.class.as_deref()).collect();
    let (mut declared, mut assigned) = (Holders::new(), Holders::new());
    for binding in &code.bindings {
        let holder = match &binding.source {
            Source::Container => Holder::Container,
            Source::Named(name) if code.bases.contains(name) => Holder::Unknown,
            Source::Named(name) if classes.contains(name.as_str()) => Holder::Own(name),
            Source::Named(name) if code.scopes.contains(name) => Holder::Unknown,
            Source::Named(name) if is_container(name) => Holder::Container,
            Source::Named(_) | Source::Unknown => Holder::Unknown,
        };
        let holders = if binding.is_declared_type { &mut declared } else { &mut assigned };
        let known = holders.entry((binding.function, &binding.name)).or_insert(holder);
        if *known != holder {
            *known = Holder::Unknown;
        }
    }
    // A declared type holds whatever is assigned.
    assigned.extend(declared);
    assigned
}

pub fn is_container(type_name: &str) -> bool {
    CONTAINERS.split_whitespace().any(|container| container == type_name)
}

/// `vector` in `const std::vector<int>`.
pub fn head_of_type(spelled: &str) -> &str {
    let head = spelled.split(['<', '[']).next().unwrap_or_default();
    let mut words = head.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

/// The names that one node declares or assigns, inside this function.
pub(super) fn bindings(node: Node, function: Option<usize>, text: &str) -> Vec<Binding> {
    let field = |name| node.child_by_field_name(name);
    let kind = node.kind();
    let is_loop = kind.contains("for_") || kind == "range_clause";
    let is_binding = ["assignment", "declarat", "parameter", "field_definition", "var_spec"]
        .iter()
        .any(|word| kind.contains(word));
    if !(is_loop || is_binding) || kind.contains("augmented") || field("parameters").is_some() {
        return Vec::new();
    }
    let spelled = field("type").map(|it| syntax::text_of(it, text));
    let spelled = spelled.filter(|spelled| !["auto", "var"].contains(spelled));
    let mut targets = Vec::new();
    for name in ["left", "declarator", "name", "pattern", "property"] {
        targets.extend(node.children_by_field_name(name, &mut node.walk()));
    }
    if kind == "typed_parameter" {
        targets.extend(node.named_child(0));
    }
    let mut found = Vec::new();
    for target in targets {
        let source = match (spelled, field("value").or(field("right")).map(sole_item)) {
            (Some(spelled), _) => of_type(spelled),
            (None, Some(value)) if NULLS.contains(&value.kind()) => continue,
            (None, Some(value)) if !is_loop => of_value(value, text),
            (None, None) if !is_loop => continue,
            (None, _) => Source::Unknown,
        };
        let binding = |name: Node, function, source| Binding {
            function,
            name: syntax::text_of(name, text).to_owned(),
            is_declared_type: spelled.is_some(),
            source,
        };
        let target = sole_item(target);
        let target = Declarator::read(target).name.unwrap_or(target);
        if target.kind().ends_with("identifier") {
            found.push(binding(target, function, source));
        } else if MEMBERS.contains(&target.kind()) {
            found.extend(syntax::children(target).pop().map(|name| binding(name, None, source)));
        } else if !target.kind().contains("subscript") {
            // A pattern binds several names, and nothing shows which value each gets.
            for name in syntax::descendants(target).filter(|it| it.kind().ends_with("identifier")) {
                found.extend([function, None].map(|owner| binding(name, owner, Source::Unknown)));
            }
        }
    }
    found
}

/// Go wraps each side of an assignment in a list.
fn sole_item(node: Node<'_>) -> Node<'_> {
    if node.kind() == "expression_list" && node.named_child_count() == 1 {
        return node.named_child(0).unwrap_or(node);
    }
    node
}

fn of_type(spelled: &str) -> Source {
    let head = head_of_type(spelled);
    if spelled.ends_with("[]") || (spelled.contains('[') && ["", "mut"].contains(&head)) {
        return Source::Container;
    }
    Source::Named(head.to_owned())
}

fn of_value(value: Node, text: &str) -> Source {
    let is_repeated_list =
        value.kind() == "binary_operator" && syntax::text_of(value, text).starts_with('[');
    if CONTAINER_LITERALS.contains(&value.kind()) || is_repeated_list {
        return Source::Container;
    }
    let fields = ["function", "constructor", "macro", "type"];
    let Some(maker) = fields.iter().find_map(|name| syntax::field(value, name, text)) else {
        return Source::Unknown;
    };
    let maker = maker.trim_start_matches("collections.").trim_end_matches("::new");
    // A method, as in `tree.set(key)`, may return anything.
    if maker.contains(['.', '(', ':', '-']) { Source::Unknown } else { of_type(maker) }
}

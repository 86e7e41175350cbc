//! Finds where variables and fields are declared or assigned, and what each is given there.

use harness_languages::syntax::{self, Declarator};
use tree_sitter::Node;

/// The container types in the standard libraries of all the languages. A student's class of the
/// same name shadows the library's.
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
    /// The index of the function that the variable is local to, or `None` for a field or a global.
    pub function: Option<usize>,
    pub name: String,
    pub is_declared_type: bool,
    pub origin: Origin,
}

/// What a declaration or an assignment shows of the value.
pub(super) enum Origin {
    Container,
    /// The name of a type or a constructor.
    Named(String),
    Unknown,
}

pub fn is_container(type_name: &str) -> bool {
    CONTAINERS.split_whitespace().any(|container| container == type_name)
}

/// Returns the main word of a type, such as `vector` in `const std::vector<int>`.
pub fn head_of_type(written_type: &str) -> &str {
    let head = written_type.split(['<', '[']).next().unwrap_or_default();
    let mut words = head.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

/// Returns the names that one node declares or assigns. The node is inside `function`.
pub(super) fn of(node: Node, function: Option<usize>, text: &str) -> Vec<Binding> {
    let field = |name| node.child_by_field_name(name);
    let kind = node.kind();
    let is_loop = kind.contains("for_") || kind == "range_clause";
    let is_binding = ["assignment", "declarat", "parameter", "field_definition", "var_spec"]
        .iter()
        .any(|word| kind.contains(word));
    if !(is_loop || is_binding) || kind.contains("augmented") || field("parameters").is_some() {
        return Vec::new();
    }
    let written_type = field("type").map(|it| syntax::text_of(it, text));
    let written_type = written_type.filter(|written_type| !["auto", "var"].contains(written_type));
    let mut targets = Vec::new();
    for name in ["left", "declarator", "name", "pattern", "property"] {
        targets.extend(node.children_by_field_name(name, &mut node.walk()));
    }
    if kind == "typed_parameter" {
        targets.extend(node.named_child(0));
    }
    let mut found = Vec::new();
    for target in targets {
        let origin = match (written_type, field("value").or(field("right")).map(sole_item)) {
            (Some(written_type), _) => of_type(written_type),
            (None, Some(value)) if NULLS.contains(&value.kind()) => continue,
            (None, Some(value)) if !is_loop => of_value(value, text),
            (None, None) if !is_loop => continue,
            (None, _) => Origin::Unknown,
        };
        let binding = |name: Node, function, origin| Binding {
            function,
            name: syntax::text_of(name, text).to_owned(),
            is_declared_type: written_type.is_some(),
            origin,
        };
        let target = sole_item(target);
        let target = Declarator::read(target).name.unwrap_or(target);
        if target.kind().ends_with("identifier") {
            found.push(binding(target, function, origin));
        } else if MEMBERS.contains(&target.kind()) {
            found.extend(syntax::children(target).pop().map(|name| binding(name, None, origin)));
        } else if !target.kind().contains("subscript") {
            // A destructuring pattern, as in `a, b = f()`, binds several names whose values are
            // unknown.
            for name in syntax::descendants(target).filter(|it| it.kind().ends_with("identifier")) {
                found.extend([function, None].map(|owner| binding(name, owner, Origin::Unknown)));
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

fn of_type(written_type: &str) -> Origin {
    let head = head_of_type(written_type);
    if written_type.ends_with("[]") || (written_type.contains('[') && ["", "mut"].contains(&head)) {
        return Origin::Container;
    }
    Origin::Named(head.to_owned())
}

fn of_value(value: Node, text: &str) -> Origin {
    let is_repeated_list =
        value.kind() == "binary_operator" && syntax::text_of(value, text).starts_with('[');
    if CONTAINER_LITERALS.contains(&value.kind()) || is_repeated_list {
        return Origin::Container;
    }
    let fields = ["function", "constructor", "macro", "type"];
    let Some(constructor) = fields.iter().find_map(|name| syntax::field(value, name, text)) else {
        return Origin::Unknown;
    };
    let constructor = constructor.trim_start_matches("collections.").trim_end_matches("::new");
    // A method, as in `tree.set(key)`, may return anything.
    if constructor.contains(['.', '(', ':', '-']) { Origin::Unknown } else { of_type(constructor) }
}

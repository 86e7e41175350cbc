//! Works out the type of an expression, as far as the declarations in its file tell.

use harness_languages::syntax::children;
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::unwrapped;

/// These methods return an item of their container, or a value of their map.
const ITEM_METHODS: [&str; 11] = [
    "get",
    "at",
    "getOrDefault",
    "getFirst",
    "getLast",
    "peek",
    "peekFirst",
    "peekLast",
    "poll",
    "pop",
    "lastElement",
];

/// The variants are ordered from narrowest to widest, so the result of an arithmetic operation has
/// the `max` of its operands' kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ValueKind {
    Int,
    Long,
    Real,
    Text,
}

impl ValueKind {
    pub fn of_type(written_type: &str) -> Option<Self> {
        Some(match written_type.trim_end_matches('&').trim_start_matches("std::") {
            "int" | "short" | "Integer" => Self::Int,
            "long" | "longlong" | "longint" | "longlongint" | "Long" | "size_t" | "int64_t" => {
                Self::Long
            }
            "double" | "float" | "longdouble" | "Double" => Self::Real,
            "String" => Self::Text,
            _ => return None,
        })
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Int | Self::Long)
    }

    pub fn is_number(self) -> bool {
        self != Self::Text
    }
}

impl LintContext<'_> {
    /// Returns the declared type of a variable, or of an item of one.
    pub fn type_of(&self, node: Node) -> Option<&str> {
        let container = match self.subscript(node) {
            Some((list, _)) => Some(list),
            None => self
                .call(node)
                .filter(|call| ITEM_METHODS.contains(&call.name))
                .and_then(|call| call.receiver),
        };
        match container {
            Some(container) => item_type(self.type_of(container)?.trim_end_matches('&')),
            None => Some(&self.variable(node)?.written_type),
        }
    }

    pub fn kind(&self, node: Node) -> Option<ValueKind> {
        let node = unwrapped(node);
        if self.number(node).is_some() {
            return Some(kind_of_literal(self.text(node)));
        }
        if let Some((left, "+" | "-" | "*" | "/" | "%", right)) = self.operation(node) {
            return Some(self.kind(left)?.max(self.kind(right)?));
        }
        match node.kind() {
            "string_literal" => Some(ValueKind::Text),
            "cast_expression" => {
                ValueKind::of_type(&self.text_without_spaces(node.child_by_field_name("type")?))
            }
            "unary_expression" => self.kind(*children(node).first()?),
            // In C and C++, a length is a `size_t`.
            _ if self.length_operand(node).is_some() => Some(ValueKind::Long),
            _ => self
                .type_of(node)
                .and_then(ValueKind::of_type)
                .or_else(|| self.result_kind(self.function_named(self.call(node)?.name)?)),
        }
    }

    pub fn result_kind(&self, function: Node) -> Option<ValueKind> {
        let declarator = function.child_by_field_name("declarator");
        let returns_pointer = declarator.is_some_and(|it| it.kind() != "function_declarator");
        if returns_pointer {
            return None;
        }
        ValueKind::of_type(&self.text_without_spaces(function.child_by_field_name("type")?))
    }

    /// Whether this is a `char`: a literal, a variable, or an item of a string.
    pub fn is_character(&self, node: Node) -> bool {
        let is_item_of_string = self
            .subscript(node)
            .and_then(|(list, _)| self.type_of(list))
            .is_some_and(|it| it.trim_start_matches("std::").trim_end_matches('&') == "string");
        is_item_of_string
            || matches!(node.kind(), "char_literal" | "character_literal")
            || self.type_of(node) == Some("char")
            || self.call(node).is_some_and(|call| call.name == "charAt")
    }
}

fn kind_of_literal(number: &str) -> ValueKind {
    if number.contains(['.', 'e', 'E', 'f', 'F']) {
        ValueKind::Real
    } else if number.parse::<i32>().is_ok() {
        ValueKind::Int
    } else {
        ValueKind::Long
    }
}

/// Returns `int` for `int[]`, `int*`, `vector<int>` or `map<string,int>`.
fn item_type(container: &str) -> Option<&str> {
    if let Some(item) = container.strip_suffix("[]").or(container.strip_suffix('*')) {
        return Some(item);
    }
    let (_, arguments) = container.strip_suffix('>')?.split_once('<')?;
    match arguments.split_once(',') {
        Some((key, value)) if !key.contains('<') => Some(value),
        _ => Some(arguments),
    }
}

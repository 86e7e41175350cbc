//! What a slip's check is given: one file's syntax, and the evidence of the failure.

use std::cell::Cell;
use std::collections::HashMap;

use harness_base::text;
use harness_languages::Language;
use harness_languages::syntax::{self, Elements, Parsed, Role, children, descendants};
use tree_sitter::Node;

use super::nodes::{ancestors, holds, unwrapped};
use crate::advice::evidence::Evidence;

const MEMBERS: [&str; 4] = ["field_expression", "field_access", "member_expression", "attribute"];
const SUBSCRIPTS: [&str; 3] = ["subscript_expression", "array_access", "subscript"];
const OPERATIONS: [&str; 4] =
    ["binary_expression", "binary_operator", "comparison_operator", "boolean_operator"];

/// A slip's search has a budget of steps, where visiting one node costs one step. Reading this many
/// bytes of source costs one step too.
const BYTES_PER_STEP: usize = 32;

pub struct LintContext<'a> {
    pub language: &'a Language,
    pub source: &'a str,
    pub root: Node<'a>,
    pub evidence: &'a Evidence<'a>,
    elements: Elements<'a>,
    /// The variables that the file declares, by name. `with_variables` fills this in.
    pub(super) variables: HashMap<&'a str, Vec<Variable<'a>>>,
    /// Maps each identifier to the nodes where it occurs, in source order.
    mentions: HashMap<&'a str, Vec<Node<'a>>>,
    /// The first function of each name.
    functions: HashMap<&'a str, Node<'a>>,
    /// The innermost function around a node, by the node's id.
    enclosing_functions: HashMap<usize, Node<'a>>,
    /// How many more nodes may be visited. At 0, tree walks stop early, so the caller must discard
    /// the check's result.
    steps_left: Cell<usize>,
}

pub struct Variable<'a> {
    /// The variable's name, where it is declared.
    pub node: Node<'a>,
    /// The type as it is written, without blanks or `const`, and then any `*`, `&` and `[]`. It is
    /// empty in a language that writes no types.
    pub written_type: String,
    pub scope: Node<'a>,
    pub is_parameter: bool,
}

/// An assignment of any kind, or a declaration with a value.
pub struct Write<'n> {
    pub target: Node<'n>,
    /// `=`, `+=`, `++` and so on.
    pub operator: &'n str,
    pub value: Option<Node<'n>>,
}

pub struct Call<'n> {
    pub receiver: Option<Node<'n>>,
    pub name: &'n str,
    pub arguments: Vec<Node<'n>>,
}

impl<'a> LintContext<'a> {
    pub fn new(language: &'a Language, parsed: &'a Parsed<'a>, evidence: &'a Evidence<'a>) -> Self {
        let (source, root) = (parsed.text, parsed.root());
        let mut context = Self {
            language,
            source,
            root,
            evidence,
            elements: parsed.elements(),
            variables: HashMap::new(),
            mentions: HashMap::new(),
            functions: HashMap::new(),
            enclosing_functions: HashMap::new(),
            steps_left: Cell::new(usize::MAX),
        };
        let mut open_functions = Vec::new();
        for node in descendants(root) {
            while open_functions.last().is_some_and(|function| !holds(*function, node)) {
                open_functions.pop();
            }
            if let Some(function) = open_functions.last() {
                context.enclosing_functions.insert(node.id(), *function);
            }
            if let Some(name) = context.name(node) {
                context.mentions.entry(name).or_default().push(node);
            } else if context.is_function(node) {
                open_functions.push(node);
                if let Some(name) = context.function_name(node) {
                    context.functions.entry(name).or_insert(node);
                }
            }
        }
        context
    }

    pub(super) fn allow_steps(&self, steps: usize) {
        self.steps_left.set(steps);
    }

    pub(super) fn has_steps_left(&self) -> bool {
        self.steps_left.get() > 0
    }

    /// Subtracts `steps` from the search's work budget, and returns whether any budget is left.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.has_steps_left()
    }

    /// Lists a node and its descendants. It stops early if the search's work budget runs out.
    pub fn descendants<'n>(&self, root: Node<'n>) -> impl Iterator<Item = Node<'n>> {
        descendants(root).take_while(|_| self.spend(1))
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.spend(1 + node.byte_range().len() / BYTES_PER_STEP);
        syntax::text_of(node, self.source)
    }

    /// Returns a node's text in backticks, on one short line.
    pub fn quote(&self, node: Node) -> String {
        let words: Vec<_> = self.text(node).split_whitespace().collect();
        format!("`{}`", text::shorten(&words.join(" "), 40))
    }

    pub fn text_without_spaces(&self, node: Node) -> String {
        self.text(node).split_whitespace().collect()
    }

    pub fn name(&self, node: Node) -> Option<&'a str> {
        if node.kind() == "identifier" { Some(self.text(node)) } else { None }
    }

    pub fn number(&self, node: Node) -> Option<f64> {
        let is_literal = node.named_child_count() == 0 && node.kind() != "identifier";
        if !is_literal {
            return None;
        }
        self.text(node).trim_end_matches(['f', 'F', 'l', 'L']).parse().ok()
    }

    pub fn is_string(&self, node: Node) -> bool {
        matches!(node.kind(), "string_literal" | "string" | "interpreted_string_literal")
    }

    /// Returns every occurrence of the identifier `name` inside the node `within`.
    pub fn mentions(&self, name: &str, within: Node) -> Vec<Node<'a>> {
        let all = self.mentions.get(name).map_or(&[][..], Vec::as_slice);
        let first = all.partition_point(|node| node.start_byte() < within.start_byte());
        let inside = all[first..].iter().take_while(|node| holds(within, **node) && self.spend(1));
        inside.copied().collect()
    }

    /// Returns the left operand, the operator and the right operand, without their parentheses.
    pub fn operation<'n>(&self, node: Node<'n>) -> Option<(Node<'n>, &'a str, Node<'n>)> {
        if !OPERATIONS.contains(&node.kind()) {
            return None;
        }
        let [left, right] = children(node)[..] else { return None };
        Some((unwrapped(left), self.operator(node)?, unwrapped(right)))
    }

    pub fn operator(&self, node: Node) -> Option<&'a str> {
        node.children(&mut node.walk()).find(|child| !child.is_named()).map(|sign| self.text(sign))
    }

    pub fn write<'n>(&self, node: Node<'n>) -> Option<Write<'n>>
    where
        'a: 'n,
    {
        let field = |name| node.child_by_field_name(name);
        let (target, value) = match node.kind() {
            "assignment_expression"
            | "augmented_assignment_expression"
            | "assignment"
            | "augmented_assignment" => (field("left")?, Some(field("right")?)),
            "init_declarator" => (field("declarator")?, Some(field("value")?)),
            "variable_declarator" | "named_expression" => (field("name")?, Some(field("value")?)),
            "update_expression" => (node.named_child(0)?, None),
            _ => return None,
        };
        let operator = self.operator(node).filter(|sign| *sign != ":").unwrap_or("=");
        Some(Write { target, operator, value: value.map(unwrapped) })
    }

    /// Returns the write that this node is, if its operator is a plain `=`.
    pub fn assignment<'n>(&self, node: Node<'n>) -> Option<Write<'n>>
    where
        'a: 'n,
    {
        self.write(node).filter(|write| write.operator == "=")
    }

    /// Returns the writes below `within` to the variable of this name.
    pub fn writes<'n>(&self, name: &str, within: Node<'n>) -> Vec<(Node<'n>, Write<'n>)>
    where
        'a: 'n,
    {
        let all = self.descendants(within).filter_map(|node| Some((node, self.write(node)?)));
        all.filter(|(_, write)| self.name(write.target) == Some(name)).collect()
    }

    pub fn call<'n>(&self, node: Node<'n>) -> Option<Call<'n>>
    where
        'a: 'n,
    {
        let call = self.elements.at(node).filter(|element| element.role == Role::Call)?;
        let (receiver, name) = match self.member(call.name?) {
            Some((receiver, name)) => (Some(receiver), name),
            None => (call.receiver, self.text(call.name?).rsplit("::").next()?),
        };
        Some(Call { receiver, name, arguments: children(call.arguments?) })
    }

    /// Returns the two sides of `owner.name`.
    pub fn member<'n>(&self, node: Node<'n>) -> Option<(Node<'n>, &'a str)> {
        if !MEMBERS.contains(&node.kind()) {
            return None;
        }
        let parts = children(node);
        Some((*parts.first()?, self.text(*parts.last()?)))
    }

    /// Returns the two parts of `list[index]`.
    pub fn subscript<'n>(&self, node: Node<'n>) -> Option<(Node<'n>, Node<'n>)> {
        if !SUBSCRIPTS.contains(&node.kind()) {
            return None;
        }
        let [list, index] = children(node)[..] else { return None };
        let is_bracketed = index.kind() == "subscript_argument_list";
        Some((list, if is_bracketed { index.named_child(0)? } else { index }))
    }

    /// Returns `list`, if the node is `len(list)`, `list.size()` or the like.
    pub fn length_operand<'n>(&self, node: Node<'n>) -> Option<Node<'n>>
    where
        'a: 'n,
    {
        match self.call(node) {
            Some(Call { receiver, name: "size" | "length", .. }) => receiver,
            Some(Call { name: "len" | "strlen", arguments, .. }) => arguments.first().copied(),
            _ => self.member(node).filter(|(_, name)| *name == "length").map(|(list, _)| list),
        }
    }

    pub fn is_loop(&self, node: Node) -> bool {
        self.elements.at(node).is_some_and(|element| element.role == Role::Loop)
    }

    /// Returns the innermost loop around a node.
    pub fn enclosing_loop<'n>(&self, node: Node<'n>) -> Option<Node<'n>> {
        ancestors(node).find(|outer| self.is_loop(*outer))
    }

    /// Returns the body of a node, if it is a loop.
    pub fn loop_body<'n>(&self, node: Node<'n>) -> Option<Node<'n>> {
        if self.is_loop(node) { node.child_by_field_name("body") } else { None }
    }

    /// Returns the condition of a node, if it is a loop that has one.
    pub fn loop_condition<'n>(&self, node: Node<'n>) -> Option<Node<'n>> {
        if self.is_loop(node) { node.child_by_field_name("condition").map(unwrapped) } else { None }
    }

    /// Whether a node or any below it is of one of these kinds.
    pub fn contains_kind(&self, root: Node, kinds: &[&str]) -> bool {
        self.descendants(root).any(|node| kinds.contains(&node.kind()))
    }

    /// Whether two nodes have the same text, blanks aside.
    pub fn is_same(&self, one: Node, other: Node) -> bool {
        self.text_without_spaces(one) == self.text_without_spaces(other)
    }

    pub fn is_function(&self, node: Node) -> bool {
        self.elements.is_callable(node)
    }

    pub fn function_of(&self, node: Node) -> Option<Node<'a>> {
        self.enclosing_functions.get(&node.id()).copied()
    }

    /// Returns the function that holds a node, or else the whole file.
    pub fn enclosing_scope(&self, node: Node) -> Node<'a> {
        self.function_of(node).unwrap_or(self.root)
    }

    pub fn function_name(&self, function: Node) -> Option<&'a str> {
        Some(self.text(self.elements.at(function)?.name?))
    }

    pub fn function_named(&self, name: &str) -> Option<Node<'a>> {
        self.functions.get(name).copied()
    }

    /// Whether a function returns or yields a value anywhere.
    pub fn returns_value(&self, function: Node) -> bool {
        self.descendants(function).any(|node| {
            let is_return = node.kind() == "return_statement" && !children(node).is_empty();
            (is_return || node.kind() == "yield") && self.function_of(node) == Some(function)
        })
    }

    /// Whether a node is in code that the exercise runs. Where the exercise calls functions, the
    /// student's own `main` never runs.
    pub(super) fn is_judged(&self, node: Node) -> bool {
        let is_demo = |outer: Node| match outer.kind() {
            "if_statement" => syntax::field(outer, "condition", self.source).is_some_and(|test| {
                self.language.rules.constructs.demo_marks.iter().any(|mark| test.contains(mark))
            }),
            _ => self.is_function(outer) && self.function_name(outer) == Some("main"),
        };
        !node.has_error() && (self.evidence.api.is_none() || !ancestors(node).any(is_demo))
    }
}

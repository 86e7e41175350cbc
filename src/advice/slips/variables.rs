//! Which variable a name means, and the kind of value that an expression has where types say so.

use std::collections::{HashMap, HashSet};

use harness_languages::syntax::{children, descendants, field};
use tree_sitter::Node;

use super::context::{LintContext, ancestors, bare, holds, is_block, is_loop};

pub struct Variable<'a> {
    /// Its name, where it is declared.
    pub node: Node<'a>,
    /// As written, without blanks or `const`, then any `*`, `&` and `[]`. Empty where there are none.
    pub spelled: String,
    pub scope: Node<'a>,
    pub is_parameter: bool,
}

/// Arithmetic gives the greater of its operands' kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Int,
    Long,
    Real,
    Text,
}

impl Kind {
    pub fn of_type(spelled: &str) -> Option<Self> {
        Some(match spelled.trim_end_matches('&').trim_start_matches("std::") {
            "int" | "short" | "Integer" => Self::Int,
            "long" | "longlong" | "longint" | "longlongint" | "Long" | "size_t" | "int64_t" => {
                Self::Long
            }
            "double" | "float" | "longdouble" | "Double" => Self::Real,
            "String" => Self::Text,
            _ => return None,
        })
    }
}

pub(super) fn declared<'a>(context: &LintContext<'a>) -> Vec<Variable<'a>> {
    let (mut taken, mut roles) = (HashSet::new(), HashMap::new());
    for node in descendants(context.root) {
        for role in ["declarator", "name"] {
            let mut cursor = node.walk();
            roles.extend(node.children_by_field_name(role, &mut cursor).map(|it| (it.id(), role)));
        }
        if matches!(node.kind(), "global_statement" | "nonlocal_statement") {
            let names = children(node).into_iter().map(|name| context.text(name));
            taken.extend(names.map(|name| (context.enclosing_scope(node).id(), name)));
        }
    }
    let names = descendants(context.root)
        .filter(|node| matches!(node.kind(), "identifier" | "field_identifier"));
    names
        .filter_map(|name| {
            typed(name, context, &roles).or_else(|| untyped(name, context, &mut taken))
        })
        .collect()
}

/// In the languages that declare their variables. `roles` has the field of each node, by its id.
fn typed<'a>(
    name: Node<'a>,
    context: &LintContext<'a>,
    roles: &HashMap<usize, &str>,
) -> Option<Variable<'a>> {
    let (mut inner, mut marks) = (name, String::new());
    for outer in ancestors(name) {
        let role = roles.get(&inner.id()).copied();
        if !(matches!(role, Some("declarator" | "name")) || outer.kind() == "reference_declarator")
        {
            return None;
        }
        marks.extend(field(outer, "dimensions", context.source));
        match outer.kind() {
            "pointer_declarator" => marks.push('*'),
            "reference_declarator" => marks.push('&'),
            "array_declarator" => marks.push_str("[]"),
            "variable_declarator" if outer.parent()?.child_by_field_name("type").is_none() => {
                return Some(Variable::new(name, String::new(), outer, context));
            }
            "init_declarator" | "variable_declarator" => {}
            _ if context.is_function(outer) => return None,
            _ => {
                let spelled =
                    context.text_without_spaces(outer.child_by_field_name("type")?) + &marks;
                return Some(Variable::new(name, spelled, outer, context));
            }
        }
        inner = outer;
    }
    None
}

/// A bare parameter, or the first assignment to a name in a Python function.
///
/// `taken` has the names that each function has already assigned, or has declared to be another's.
fn untyped<'a>(
    name: Node<'a>,
    context: &LintContext<'a>,
    taken: &mut HashSet<(usize, &'a str)>,
) -> Option<Variable<'a>> {
    let (outer, word) = (name.parent()?, context.text(name));
    let is_first = outer.named_child(0) == Some(name);
    let is_parameter = matches!(outer.kind(), "parameters" | "formal_parameters")
        || (is_first && outer.kind().ends_with("parameter"));
    let binds = matches!(outer.kind(), "assignment" | "for_statement")
        && outer.child_by_field_name("left") == Some(name);
    let scope = context.enclosing_scope(name);
    let is_new = is_parameter || (binds && taken.insert((scope.id(), word)));
    is_new.then_some(Variable { node: name, spelled: String::new(), scope, is_parameter })
}

impl<'a> Variable<'a> {
    fn new(
        node: Node<'a>,
        spelled: String,
        declaration: Node<'a>,
        context: &LintContext<'a>,
    ) -> Self {
        let is_scope = |outer: &Node| {
            is_block(*outer)
                || is_loop(*outer)
                || context.is_function(*outer)
                || matches!(outer.kind(), "class_body" | "field_declaration_list" | "parameter_list" if !is_definition(*outer, context))
        };
        let scope = ancestors(node).find(is_scope).unwrap_or(context.root);
        Self { node, spelled, scope, is_parameter: declaration.kind().contains("parameter") }
    }
}

/// Whether this is the list of parameters of a function with a body.
fn is_definition(list: Node, context: &LintContext) -> bool {
    let owner = ancestors(list).find(|outer| !outer.kind().ends_with("declarator"));
    list.kind() == "parameter_list" && owner.is_some_and(|owner| context.is_function(owner))
}

impl<'a> LintContext<'a> {
    /// The variables that this name could mean here, the innermost last.
    pub(super) fn meanings(&self, name: Node) -> Vec<&Variable<'a>> {
        let namesakes = self.name(name).and_then(|word| self.variables.get(word));
        let is_visible = |variable: &&Variable| {
            let is_ahead =
                is_block(variable.scope) && variable.node.start_byte() > name.start_byte();
            holds(variable.scope, name) && !is_ahead
        };
        let mut visible: Vec<_> = namesakes
            .into_iter()
            .flatten()
            .take_while(|_| self.spend(1))
            .filter(is_visible)
            .collect();
        visible.sort_by_key(|variable| (variable.scope.start_byte(), variable.is_parameter));
        visible
    }

    pub fn variable(&self, name: Node) -> Option<&Variable<'a>> {
        self.meanings(name).pop()
    }

    /// Every place that names the same variable, in order.
    pub fn uses(&self, name: Node) -> Vec<Node<'a>> {
        let declared = |name: Node| self.variable(name).map(|variable| variable.node.id());
        let scope = self.variable(name).map_or(self.root, |variable| variable.scope);
        let (all, own) = (self.mentions(self.text(name), scope), declared(name));
        all.into_iter().filter(|other| declared(*other) == own).collect()
    }

    /// The declared type of a variable, or of an item of one.
    pub fn type_of(&self, node: Node) -> Option<&str> {
        let taken = self.call(node).filter(|call| matches!(call.name, "get" | "at"));
        let Some(list) =
            self.subscript(node).map(|(list, _)| list).or(taken.and_then(|it| it.receiver))
        else {
            return Some(&self.variable(node)?.spelled);
        };
        let whole = self.type_of(list)?.trim_end_matches('&');
        let argument = || {
            let inner = whole.strip_suffix('>')?.split_once('<')?.1;
            inner
                .split_once(',')
                .filter(|(key, _)| !key.contains('<'))
                .map_or(Some(inner), |it| Some(it.1))
        };
        whole.strip_suffix("[]").or(whole.strip_suffix('*')).or_else(argument)
    }

    pub fn kind(&self, node: Node) -> Option<Kind> {
        let node = bare(node);
        if self.number(node).is_some() {
            let literal = self.text(node);
            return Some(match literal {
                _ if literal.contains(['.', 'e', 'E', 'f', 'F']) => Kind::Real,
                _ if literal.parse::<i32>().is_ok() => Kind::Int,
                _ => Kind::Long,
            });
        }
        if let Some((left, "+" | "-" | "*" | "/" | "%", right)) = self.operation(node) {
            return Some(self.kind(left)?.max(self.kind(right)?));
        }
        match node.kind() {
            "string_literal" => Some(Kind::Text),
            "cast_expression" => {
                Kind::of_type(&self.text_without_spaces(node.child_by_field_name("type")?))
            }
            "unary_expression" => self.kind(*children(node).first()?),
            // A `size_t` in C and C++.
            _ if self.length_operand(node).is_some() => Some(Kind::Long),
            _ => self
                .type_of(node)
                .and_then(Kind::of_type)
                .or_else(|| self.result_kind(self.function_named(self.call(node)?.name)?)),
        }
    }

    pub fn result_kind(&self, function: Node) -> Option<Kind> {
        let head = function.child_by_field_name("declarator");
        let is_plain = head.is_none_or(|head| head.kind() == "function_declarator");
        Kind::of_type(
            &self.text_without_spaces(function.child_by_field_name("type").filter(|_| is_plain)?),
        )
    }
}

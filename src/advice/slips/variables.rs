//! Works out which variable a name means.

use std::collections::HashSet;

use harness_languages::syntax::{children, descendants, field};
use tree_sitter::Node;

use super::context::{LintContext, Variable};
use super::nodes::{ancestors, holds, is_block};

impl<'a> LintContext<'a> {
    /// Finds the variables that the file declares, for the other methods of this file.
    pub(super) fn with_variables(mut self) -> Self {
        for variable in declared(&self) {
            let name = self.text(variable.node);
            self.variables.entry(name).or_default().push(variable);
        }
        self
    }

    /// Returns the variables that this name could mean here, with the innermost last.
    pub fn meanings(&self, name: Node) -> Vec<&Variable<'a>> {
        let namesakes = self.name(name).and_then(|word| self.variables.get(word));
        let is_visible = |variable: &&Variable| {
            let is_declared_later =
                is_block(variable.scope) && variable.node.start_byte() > name.start_byte();
            holds(variable.scope, name) && !is_declared_later
        };
        let namesakes = namesakes.into_iter().flatten().take_while(|_| self.spend(1));
        let mut visible: Vec<_> = namesakes.filter(is_visible).collect();
        visible.sort_by_key(|variable| (variable.scope.start_byte(), variable.is_parameter));
        visible
    }

    pub fn variable(&self, name: Node) -> Option<&Variable<'a>> {
        self.meanings(name).pop()
    }

    /// Returns every node that names the same variable as this one, in order.
    pub fn uses(&self, name: Node) -> Vec<Node<'a>> {
        let declaration = |name: Node| self.variable(name).map(|variable| variable.node.id());
        let scope = self.variable(name).map_or(self.root, |variable| variable.scope);
        let (all, own) = (self.mentions(self.text(name), scope), declaration(name));
        all.into_iter().filter(|other| declaration(*other) == own).collect()
    }
}

fn declared<'a>(context: &LintContext<'a>) -> Vec<Variable<'a>> {
    let (mut taken, mut declarators) = (HashSet::new(), HashSet::new());
    for node in descendants(context.root) {
        for role in ["declarator", "name"] {
            let mut cursor = node.walk();
            declarators.extend(node.children_by_field_name(role, &mut cursor).map(|it| it.id()));
        }
        if matches!(node.kind(), "global_statement" | "nonlocal_statement") {
            let names = children(node).into_iter().map(|name| context.text(name));
            taken.extend(names.map(|name| (context.enclosing_scope(node).id(), name)));
        }
    }
    let variable = |name| {
        by_declaration(name, context, &declarators)
            .or_else(|| without_declaration(name, context, &mut taken))
    };
    descendants(context.root)
        .filter(|node| matches!(node.kind(), "identifier" | "field_identifier"))
        .filter_map(variable)
        .collect()
}

/// Returns the variable that this name declares, in a language that declares its variables.
/// `declarators` has the ids of the nodes that are their parent's `declarator` or `name`.
fn by_declaration<'a>(
    name: Node<'a>,
    context: &LintContext<'a>,
    declarators: &HashSet<usize>,
) -> Option<Variable<'a>> {
    let (mut inner, mut suffix) = (name, String::new());
    for outer in ancestors(name) {
        if !declarators.contains(&inner.id()) && outer.kind() != "reference_declarator" {
            return None;
        }
        suffix.extend(field(outer, "dimensions", context.source));
        match outer.kind() {
            "pointer_declarator" => suffix.push('*'),
            "reference_declarator" => suffix.push('&'),
            "array_declarator" => suffix.push_str("[]"),
            "variable_declarator" if outer.parent()?.child_by_field_name("type").is_none() => {
                return Some(declared_in(outer, name, String::new(), context));
            }
            "init_declarator" | "variable_declarator" => {}
            _ if context.is_function(outer) => return None,
            _ => {
                let base = context.text_without_spaces(outer.child_by_field_name("type")?);
                return Some(declared_in(outer, name, base + &suffix, context));
            }
        }
        inner = outer;
    }
    None
}

/// Returns the variable, if this name is a parameter with no type, or the target of a Python
/// function's first assignment to it.
///
/// `taken` has the names that each function has already assigned, or has declared `global` or
/// `nonlocal`.
fn without_declaration<'a>(
    name: Node<'a>,
    context: &LintContext<'a>,
    taken: &mut HashSet<(usize, &'a str)>,
) -> Option<Variable<'a>> {
    let outer = name.parent()?;
    let is_parameter = matches!(outer.kind(), "parameters" | "formal_parameters")
        || (outer.named_child(0) == Some(name) && outer.kind().ends_with("parameter"));
    let is_assigned = matches!(outer.kind(), "assignment" | "for_statement")
        && outer.child_by_field_name("left") == Some(name);
    let scope = context.enclosing_scope(name);
    if is_parameter || (is_assigned && taken.insert((scope.id(), context.text(name)))) {
        return Some(Variable { node: name, written_type: String::new(), scope, is_parameter });
    }
    None
}

fn declared_in<'a>(
    declaration: Node<'a>,
    name: Node<'a>,
    written_type: String,
    context: &LintContext<'a>,
) -> Variable<'a> {
    let is_scope = |outer: &Node| match outer.kind() {
        "class_body" | "field_declaration_list" => true,
        // The parameters of a function with a body belong to that function.
        "parameter_list" => {
            let owner = ancestors(*outer).find(|it| !it.kind().ends_with("declarator"));
            !owner.is_some_and(|owner| context.is_function(owner))
        }
        _ => is_block(*outer) || context.is_loop(*outer) || context.is_function(*outer),
    };
    Variable {
        node: name,
        written_type,
        scope: ancestors(name).find(is_scope).unwrap_or(context.root),
        is_parameter: declaration.kind().contains("parameter"),
    }
}

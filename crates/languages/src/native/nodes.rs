//! Finds whether a file defines `ListNode` and `TreeNode` itself, and what their fields are called.

use harness_base::value::Type;

use super::outline::{Class, Outline};
use crate::nodes::{Layout, Role, SHAPES, Shape};

/// The most names to try for one field of a node. `Rank` in driver.hpp supports no more.
const MAX_NAMES: usize = 10;

/// Gives the name that driver.h and driver.hpp have for a kind of node.
pub(crate) fn name_in_driver(shape: &Shape) -> &'static str {
    if shape.kind == Type::ListNode { "Chain" } else { "Tree" }
}

/// Lists the kinds of node that the files name but do not define.
pub(crate) fn absent_from(outline: &Outline) -> Vec<&'static Shape> {
    let is_absent = |Shape { name, .. }: &&Shape| {
        let means_another = outline.aliases.get(*name).is_some_and(|to| !to.base.ends_with(name));
        outline.words.contains(*name) && !outline.classes.contains_key(*name) && !means_another
    };
    SHAPES.into_iter().filter(is_absent).collect()
}

/// Returns the names of three fields of the struct `base`: the node's value, its first link and its
/// last link. If the outline does not have that struct, returns the names from the node that we
/// supply.
pub(crate) fn fields_of<'a>(outline: &'a Outline, shape: &Shape, base: &str) -> [&'a str; 3] {
    let class = base.rsplit(' ').next().and_then(|name| outline.classes.get(name));
    let usual = Layout { number: "val", links: shape.link_names() };
    let Layout { number, links } = class.and_then(|class| layout(shape, class)).unwrap_or(usual);
    [number, links[0], links[links.len() - 1]]
}

fn layout<'a>(shape: &Shape, class: &'a Class) -> Option<Layout<'a>> {
    shape.layout(class.fields.iter().map(String::as_str))
}

/// Writes the macros that tell driver.hpp which names to try for each field of a node, the best
/// last.
pub(crate) fn field_macros(outline: &Outline) -> String {
    let mut names = [
        ("number", vec!["key", "data", "value", "val"]),
        ("next", vec!["next"]),
        ("left", vec!["left"]),
        ("right", vec!["right"]),
    ];
    for class in outline.classes.values() {
        for shape in SHAPES {
            let Some(Layout { number, links }) = layout(shape, class) else { continue };
            let roles = std::iter::once(&Role::Number).chain(shape.links);
            for (role, field) in roles.zip(std::iter::once(number).chain(links)) {
                let (_, known) = &mut names[*role as usize];
                if !known.contains(&field) && known.len() < MAX_NAMES {
                    known.insert(0, field);
                }
            }
        }
    }
    let define = |(role, known): (&str, Vec<&str>)| {
        let uses =
            known.iter().enumerate().map(|(rank, name)| format!(" X({role}, {name}, {rank})"));
        format!("#define HARNESS_{}_FIELDS(X){}\n", role.to_uppercase(), uses.collect::<String>())
    };
    names.map(define).concat()
}

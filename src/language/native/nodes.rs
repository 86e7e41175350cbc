//! `ListNode` and `TreeNode`: which a file has of its own, and which must be supplied.

use super::outline::Outline;
use crate::value::{Api, Type};

#[derive(PartialEq)]
pub struct Shape {
    pub name: &'static str,
    pub links: &'static [&'static str],
    /// Its name in driver.h and driver.hpp.
    pub in_driver: &'static str,
    kind: Type,
}

pub static LIST: Shape =
    Shape { name: "ListNode", links: &["next"], in_driver: "Chain", kind: Type::ListNode };
pub static TREE: Shape =
    Shape { name: "TreeNode", links: &["left", "right"], in_driver: "Tree", kind: Type::TreeNode };
pub static SHAPES: [&Shape; 2] = [&LIST, &TREE];

/// What people call a node's number. `number_in` in driver.hpp has the same names.
const NUMBER_FIELDS: [&str; 4] = ["val", "value", "data", "key"];

/// Those that the exercise passes.
pub fn used_by(api: &Api) -> impl Iterator<Item = &'static Shape> {
    SHAPES.into_iter().filter(|shape| super::types_in(api).any(|kind| kind.holds(&shape.kind)))
}

/// Those that the files name but do not define.
pub fn absent_from(outline: &Outline) -> Vec<&'static Shape> {
    let is_absent = |Shape { name, .. }: &&Shape| {
        let means_another = outline.aliases.get(*name).is_some_and(|to| !to.base.ends_with(name));
        outline.words.contains(*name) && !outline.classes.contains_key(*name) && !means_another
    };
    SHAPES.into_iter().filter(is_absent).collect()
}

/// The field of the struct `base` that holds a node's number.
pub fn number_field(outline: &Outline, base: &str) -> &'static str {
    let class = base.rsplit(' ').next().and_then(|name| outline.classes.get(name));
    let has = |field: &&str| class.is_some_and(|class| class.fields.contains(*field));
    NUMBER_FIELDS.into_iter().find(has).unwrap_or(NUMBER_FIELDS[0])
}

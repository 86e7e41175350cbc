//! Adds `ListNode`, `TreeNode` and `Pair`, as online editors do, if a submission to a function
//! exercise uses one without defining it.

use std::sync::LazyLock;

use harness_base::source::SourceFile;

use super::outline::{self, JavaFile};
use crate::syntax;

pub(crate) const LIST_NODE: &str = include_str!("driver/supplied/ListNode.java");
pub(crate) const TREE_NODE: &str = include_str!("driver/supplied/TreeNode.java");

static CLASSES: LazyLock<[(&str, SourceFile); 3]> = LazyLock::new(|| {
    [
        ("ListNode", LIST_NODE),
        ("TreeNode", TREE_NODE),
        ("Pair", include_str!("driver/supplied/Pair.java")),
    ]
    .map(|(class, text)| {
        (class, SourceFile { name: format!("supplied {class}.java"), text: text.to_owned() })
    })
});

/// Lists the supplied classes that the files use and do not declare at the top level. If the
/// student has a nested class of the same name, adding ours is harmless, because the nested class
/// shadows it.
pub(crate) fn wanted_by(outlines: &[JavaFile]) -> Vec<&'static SourceFile> {
    let is_named = |class: &str| {
        outlines.iter().filter(|outline| outline.text.contains(class)).any(|outline| {
            let mut names = outline.nodes().filter(outline::is_name);
            names.any(|name| syntax::text_of(name, outline.text) == class)
        })
    };
    let is_defined = |class| outlines.iter().any(|outline| outline.type_names().contains(&class));
    let wanted = CLASSES.iter().filter(|(class, _)| is_named(class) && !is_defined(*class));
    wanted.map(|(_, file)| file).collect()
}

//! Works out what a variable or a field holds, as far as its declarations and assignments show.
//!
//! This tells `self.items.pop()`, which is a list's method, from `self.rest.pop()`, which may be the
//! student's own. Wherever the code leaves a doubt, the answer is `Unknown`.

use std::collections::{HashMap, HashSet};

use super::bindings::{self, Origin};
use super::code::Code;

#[derive(Clone, Copy, PartialEq)]
pub enum Content<'a> {
    /// A container from the language's library.
    Container,
    /// An object of exactly this class of the student's, which no other class extends.
    Own(&'a str),
    Unknown,
}

/// The content of each variable, by its function and its name. A field or a global has no function.
pub type Contents<'a> = HashMap<(Option<usize>, &'a str), Content<'a>>;

pub fn contents(code: &Code) -> Contents<'_> {
    let classes: HashSet<_> = code.functions.iter().filter_map(|it| it.class.as_deref()).collect();
    let (mut declared, mut assigned) = (Contents::new(), Contents::new());
    for binding in &code.bindings {
        let content = match &binding.origin {
            Origin::Container => Content::Container,
            Origin::Named(name) if code.bases.contains(name) => Content::Unknown,
            Origin::Named(name) if classes.contains(name.as_str()) => Content::Own(name),
            Origin::Named(name) if code.own_scopes.contains(name) => Content::Unknown,
            Origin::Named(name) if bindings::is_container(name) => Content::Container,
            Origin::Named(_) | Origin::Unknown => Content::Unknown,
        };
        let contents = if binding.is_declared_type { &mut declared } else { &mut assigned };
        let known = contents.entry((binding.function, &binding.name)).or_insert(content);
        if *known != content {
            *known = Content::Unknown;
        }
    }
    // A variable's declared type wins over whatever is assigned to it.
    assigned.extend(declared);
    assigned
}

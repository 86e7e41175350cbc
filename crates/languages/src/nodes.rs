//! Recognises a student's own list or tree node class by its fields, in every language.
//!
//! Field names are compared with those in `field_names!`, ignoring case and underscores. An exact
//! match is preferred. Failing that, a prefix is enough, so `leftChild` matches `left`.

use harness_base::value::{Api, Signature, Type};

/// The accepted names for a node's value, `next`, `left` and `right` fields, as four groups
/// separated by `;`. This is a macro so that `concat!` can embed it in the Java and Go drivers,
/// which find the fields by reflection.
macro_rules! field_names {
    () => {
        "val value data item key elem num info;next link;left;right"
    };
}
pub(super) use field_names;

/// The purpose of a field in a list or tree node. `Number` holds the node's value. The variants
/// must stay in the same order as the groups in `field_names!`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Number,
    Next,
    Left,
    Right,
}

/// Fields whose names start with one of these point to other nodes, so they are never taken for the
/// field that holds the node's value.
const OTHER_LINKS: [&str; 3] = ["prev", "parent", "random"];

#[derive(PartialEq)]
pub(crate) struct Shape {
    /// The name of the node class that we supply if the student has none.
    pub name: &'static str,
    pub kind: Type,
    pub links: &'static [Role],
}

pub(crate) static LIST: Shape =
    Shape { name: "ListNode", kind: Type::ListNode, links: &[Role::Next] };
pub(crate) static TREE: Shape =
    Shape { name: "TreeNode", kind: Type::TreeNode, links: &[Role::Left, Role::Right] };
pub(crate) static SHAPES: [&Shape; 2] = [&LIST, &TREE];

/// Lists the kinds of node that any of the API's entries takes or returns.
pub(crate) fn used_by(api: &Api) -> impl Iterator<Item = &'static Shape> {
    SHAPES.into_iter().filter(|shape| api.entries.iter().any(|entry| shape.is_used_by(entry)))
}

/// The names of the fields in one node class. For example, `number` may be `val`, and `links` may
/// be `left` and `right`.
#[derive(Debug, PartialEq)]
pub(crate) struct Layout<'a> {
    pub number: &'a str,
    pub links: Vec<&'a str>,
}

impl Role {
    fn names(self) -> impl Iterator<Item = &'static str> {
        field_names!().split(';').nth(self as usize).unwrap_or_default().split(' ')
    }

    fn among<'a>(self, fields: &[&'a str]) -> Option<&'a str> {
        let exact = |name: &str| fields.iter().find(|field| plain(field) == name);
        let longer = |name: &str| fields.iter().find(|field| plain(field).starts_with(name));
        self.names().find_map(exact).or_else(|| self.names().find_map(longer)).copied()
    }
}

impl Shape {
    pub(crate) fn is_used_by(&self, entry: &Signature) -> bool {
        entry.returns.holds(&self.kind)
            || entry.params.iter().any(|param| param.kind.holds(&self.kind))
    }

    /// Lists the names of the link fields in the node class that we supply.
    pub(crate) fn link_names(&self) -> Vec<&'static str> {
        self.links.iter().filter_map(|role| role.names().next()).collect()
    }

    /// Calls `write` with the name of each link field of the node class that we supply, and joins
    /// the results.
    pub(crate) fn for_each_link(&self, write: impl Fn(&str) -> String) -> String {
        self.link_names().into_iter().map(write).collect()
    }

    /// Finds which fields hold the node's value and its links. Returns `None` if the fields do not
    /// fit this kind of node. If no field has a usual name for the value, the first field that is
    /// not a link is used.
    pub(crate) fn layout<'a>(
        &self,
        fields: impl IntoIterator<Item = &'a str>,
    ) -> Option<Layout<'a>> {
        let mut fields: Vec<&str> = fields.into_iter().collect();
        let links: Vec<_> =
            self.links.iter().map(|role| role.among(&fields)).collect::<Option<_>>()?;
        fields.retain(|field| {
            !links.contains(field) && !OTHER_LINKS.iter().any(|link| plain(field).starts_with(link))
        });
        let number = Role::Number.among(&fields).or(fields.first().copied())?;
        Some(Layout { number, links })
    }

    /// Picks which of the student's `classes` is most likely their list or tree node. This is
    /// needed where functions do not declare their types, or the driver cannot see the types.
    /// `fields` returns a class's name and the names of its fields.
    pub(crate) fn own_class<'a, Class>(
        &self,
        classes: impl IntoIterator<Item = &'a Class>,
        fields: impl Fn(&'a Class) -> (&'a str, &'a [String]),
    ) -> Option<(&'a Class, Layout<'a>)> {
        let ranked = classes.into_iter().filter_map(|class| {
            let (name, fields) = fields(class);
            let layout = self.layout(fields.iter().map(String::as_str))?;
            let is_called_node = plain(name).contains("node");
            let has_usual_number = Role::Number.among(&[layout.number]).is_some();
            let rank = (name != self.name, !is_called_node, fields.len());
            (is_called_node || has_usual_number).then_some((rank, class, layout))
        });
        let (_, class, layout) = ranked.min_by_key(|(rank, ..)| *rank)?;
        Some((class, layout))
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

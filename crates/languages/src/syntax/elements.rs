//! Finds the functions, classes, imports, loops and calls of a file in any language.
//!
//! Each language has a tree-sitter query, `outline.scm`. Every pattern in it captures its outermost
//! node under the name of a `Role`, such as `@function`. It captures that node's children under the
//! names of the fields of `Element`, such as `@name` and `@body`. For C and C++, `@declarator`
//! stands for both the name and the parameters.
//!
//! Compiling a query takes milliseconds, and tens of them for C++. So code that runs before every
//! test, such as the search for companions, walks the tree without it.

use std::collections::HashMap;

use tree_sitter::{Node, QueryCursor, StreamingIterator};

use super::declarator::Declarator;
use super::parse::Parsed;
use super::walk::text_of;

/// The query keeps at most this many unfinished matches at one node. No pattern needs more than a few.
const MAX_OPEN_MATCHES: u32 = 32;

/// What a node is. Each role's capture is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A function or a method.
    Function,
    /// A constructor that has a syntax of its own, as in Java.
    Constructor,
    /// A lambda, or another function that is written as an expression and never has a name.
    Closure,
    Macro,
    /// The head of a function whose body is elsewhere.
    Prototype,
    /// A class, or a struct that can have methods.
    Class,
    /// A struct of C, which cannot have methods.
    Struct,
    Interface,
    Enum,
    Record,
    Trait,
    /// A block that adds methods to a type. Its name is that type.
    Impl,
    /// A named type of Go. Its body is the type that it stands for.
    Type,
    /// A namespace, or a module inside a file.
    Module,
    Import,
    Loop,
    /// A call. Its name is whatever is called, which may be any expression.
    Call,
}

impl Role {
    fn of_capture(name: &str) -> Option<Self> {
        Some(match name {
            "function" => Self::Function,
            "constructor" => Self::Constructor,
            "closure" => Self::Closure,
            "macro" => Self::Macro,
            "prototype" => Self::Prototype,
            "class" => Self::Class,
            "struct" => Self::Struct,
            "interface" => Self::Interface,
            "enum" => Self::Enum,
            "record" => Self::Record,
            "trait" => Self::Trait,
            "impl" => Self::Impl,
            "type" => Self::Type,
            "module" => Self::Module,
            "import" => Self::Import,
            "loop" => Self::Loop,
            "call" => Self::Call,
            _ => return None,
        })
    }

    /// Whether the role is that of code which runs when it is called or expanded.
    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Constructor | Self::Closure | Self::Macro)
    }

    pub fn can_have_methods(self) -> bool {
        use Role::{Class, Enum, Impl, Interface, Record, Trait, Type};
        matches!(self, Class | Interface | Enum | Record | Trait | Impl | Type)
    }
}

/// A node that the outline query found, and its parts.
#[derive(Clone, Copy)]
pub struct Element<'tree> {
    pub role: Role,
    pub node: Node<'tree>,
    /// The node directly above `node`. `Node::parent` would search for it from the root.
    pub parent: Node<'tree>,
    pub name: Option<Node<'tree>>,
    pub parameters: Option<Node<'tree>>,
    pub body: Option<Node<'tree>>,
    /// The receiver that a Go method declares, or the object on which Java calls a method.
    pub receiver: Option<Node<'tree>>,
    pub arguments: Option<Node<'tree>>,
    /// The index of the innermost element around this one.
    outer: Option<usize>,
}

impl<'tree> Element<'tree> {
    /// Returns the element's own name, as it is written in `text`.
    pub fn name_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.name.map(|name| text_of(name, text))
    }

    /// Returns the element's own name, or else that of the variable or property which holds it.
    pub fn own_or_given_name(&self) -> Option<Node<'tree>> {
        let fields = ["name", "left", "key", "property"];
        self.name.or_else(|| fields.iter().find_map(|it| self.parent.child_by_field_name(it)))
    }
}

/// The elements of one file.
pub struct Elements<'tree> {
    in_text_order: Vec<Element<'tree>>,
    index_by_node_id: HashMap<usize, usize>,
}

impl<'tree> Elements<'tree> {
    /// Returns the elements in the order of the text, each before those inside it.
    pub fn iter(&self) -> impl Iterator<Item = &Element<'tree>> {
        self.in_text_order.iter()
    }

    /// Returns the element that a node is, if it is one.
    pub fn at(&self, node: Node) -> Option<&Element<'tree>> {
        self.index_by_node_id.get(&node.id()).map(|&index| &self.in_text_order[index])
    }

    pub fn role_of(&self, node: Node) -> Option<Role> {
        self.at(node).map(|element| element.role)
    }

    /// Whether a node is a function, a constructor, a closure or a macro.
    pub fn is_callable(&self, node: Node) -> bool {
        self.role_of(node).is_some_and(Role::is_callable)
    }

    /// Returns the elements around one, the innermost first.
    pub fn around(&self, element: &Element) -> impl Iterator<Item = &Element<'tree>> {
        let indices =
            std::iter::successors(element.outer, |&index| self.in_text_order[index].outer);
        indices.map(|index| &self.in_text_order[index])
    }

    /// Returns the innermost `Role::Class` around an element.
    pub fn class_around(&self, element: &Element) -> Option<&Element<'tree>> {
        self.around(element).find(|outer| outer.role == Role::Class)
    }
}

impl Parsed<'_> {
    /// Runs the outline query. The work grows with the number of nodes, however deep they nest.
    pub fn elements(&self) -> Elements<'_> {
        // A query over the whole tree would keep a match open for each function around a node, and
        // compare them all at every step. So the query is started anew at each node, and may match
        // only there.
        let mut query_cursor = QueryCursor::new();
        query_cursor.set_max_start_depth(Some(0));
        query_cursor.set_match_limit(MAX_OPEN_MATCHES);

        let mut found = Elements { in_text_order: Vec::new(), index_by_node_id: HashMap::new() };
        // These are the nodes above the walker, each with the innermost element at or around it.
        let mut above = vec![(self.root(), None)];
        let mut walker = self.root().walk();
        let mut has_node = walker.goto_first_child();
        while let Some(&(parent, outer)) = above.last() {
            if !has_node {
                above.pop();
                has_node = walker.goto_parent() && walker.goto_next_sibling();
                continue;
            }
            let node = walker.node();
            if !walker.goto_first_child() {
                has_node = walker.goto_next_sibling();
                continue;
            }
            let mut innermost = outer;
            if let Some(element) = self.match_at(node, parent, &mut query_cursor) {
                let index = found.in_text_order.len();
                found.in_text_order.push(Element { outer, ..element });
                found.index_by_node_id.insert(node.id(), index);
                innermost = Some(index);
            }
            above.push((node, innermost));
        }
        found
    }

    /// Returns the element that starts at a node, from the first pattern that matches there.
    fn match_at<'tree>(
        &self,
        node: Node<'tree>,
        parent: Node<'tree>,
        query_cursor: &mut QueryCursor,
    ) -> Option<Element<'tree>> {
        let query = self.grammar.outline_query();
        let mut matches = query_cursor.matches(query, node, self.text.as_bytes());
        let captures = matches.next()?.captures();
        let name_of = |index: u32| query.capture_names()[index as usize];
        let part = |name| captures.iter().find(|it| name_of(it.index) == name).map(|it| it.node);

        let role = captures.iter().find_map(|it| Role::of_capture(name_of(it.index)))?;
        let (name, parameters) = match part("declarator").map(Declarator::read) {
            None => (part("name"), part("parameters")),
            Some(Declarator { name, parameters: Some(list), .. }) => (name, Some(list)),
            // The pattern of a prototype also matches the declaration of a variable.
            Some(_) if role == Role::Prototype => return None,
            Some(_) => (None, None),
        };
        Some(Element {
            role,
            node,
            parent,
            name,
            parameters,
            body: part("body"),
            receiver: part("receiver"),
            arguments: part("arguments"),
            outer: None,
        })
    }
}

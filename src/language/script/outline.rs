//! What a top-level statement does with the file's global names.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use crate::language::syntax;

/// Code that is nested deeper gets no outline, and is run whole.
const MAX_NESTING: usize = 500;

/// Global names, and the names of members, which start with a dot.
pub type Names = BTreeSet<String>;

/// A node, after all the nodes that hold it, from its top-level statement down.
pub type Path<'a, 'tree> = &'a [Node<'tree>];

/// How one language treats names.
pub struct Dialect {
    /// What the last node of a path does, if it is a name.
    pub usage: fn(Path) -> Option<Usage>,
    /// The ids of the nodes whose local names are visible at the end of a path, innermost first.
    pub scopes: fn(Path) -> Vec<usize>,
    /// The outermost named function whose body holds the end of a path. A constructor goes by the
    /// name of its class.
    pub function: fn(Path, text: &str) -> Option<String>,
    /// Names that read standard input.
    pub input: &'static [&'static str],
    /// Names that belong to running a program or its tests: arguments, exits, test frameworks.
    pub program: &'static [&'static str],
    /// Names that show or check a result.
    pub output: &'static [&'static str],
    /// Names through which a statement changes the interpreter for all code.
    pub settings: &'static [&'static str],
    /// Names through which code can reach any global.
    pub reflection: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Read,
    /// Has a part assigned, or a method called.
    Change,
    /// Is given a value, without being declared.
    Assign,
    /// Becomes a name of the scope with this id, or a global one.
    Declare(Option<usize>),
    /// Is said to be global in the scope with this id.
    Global(usize),
    ReadMember,
    DefineMember,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Import,
    Function,
    Class,
    /// Names a number, a string or the like.
    Constant,
    Variable,
    /// `total = total(numbers)`: a result takes the place of its function.
    Outcome,
    /// An `assert`.
    Check,
    Action,
}

/// What running some code does.
#[derive(Default)]
pub struct Effects {
    pub mentions: Names,
    /// The names that it gives a value.
    pub binds: Names,
    /// The names whose values it may alter in place.
    pub changes: Names,
}

pub struct Statement {
    pub range: Range<usize>,
    pub kind: Kind,
    /// Runs only when the file is the main program.
    pub guarded: bool,
    /// Stays, whatever the entry needs.
    pub pinned: bool,
    /// What takes its place if it is cut.
    pub stand_in: String,
    /// For an import: one that forgives an absent module, for when only idle code uses it.
    pub lenient: Option<String>,
    /// What happens when the statement itself runs.
    pub effects: Effects,
    /// The functions and methods that it defines, and what happens when they are called.
    pub functions: BTreeMap<String, Effects>,
    /// The global names that it declares.
    pub declares: Names,
    /// The members that it defines.
    pub members: Names,
}

impl Statement {
    /// `None` if the statement is nested too deeply.
    pub fn of(node: Node, kind: Kind, text: &str, dialect: &Dialect) -> Option<Self> {
        let occurrences = occurrences(node, text, dialect)?;
        let (mut locals, mut globals) = (HashSet::new(), HashSet::new());
        for occurrence in &occurrences {
            match occurrence.usage {
                Usage::Declare(Some(scope)) => locals.insert((scope, occurrence.name)),
                Usage::Global(scope) => globals.insert((scope, occurrence.name)),
                _ => continue,
            };
        }
        let mut statement = Self {
            range: node.byte_range(),
            kind,
            guarded: false,
            pinned: false,
            stand_in: String::new(),
            lenient: None,
            effects: Effects::default(),
            functions: BTreeMap::new(),
            declares: Names::new(),
            members: Names::new(),
        };
        for occurrence in occurrences {
            let is_member = matches!(occurrence.usage, Usage::ReadMember | Usage::DefineMember);
            let mut keys = occurrence.scopes.iter().map(|&scope| (scope, occurrence.name));
            let owner = keys.find(|key| locals.contains(key) || globals.contains(key));
            let is_global = owner.is_none_or(|key| globals.contains(&key));
            statement.record(occurrence, is_member || is_global);
        }
        Some(statement)
    }

    fn record(&mut self, Occurrence { name, usage, function, .. }: Occurrence, is_shared: bool) {
        let in_constructor = function.as_ref().is_some_and(|f| f.starts_with(char::is_uppercase));
        if usage == Usage::DefineMember && (function.is_none() || in_constructor) {
            self.members.insert(format!(".{name}"));
        }
        if usage == Usage::Declare(None) && function.is_none() {
            self.declares.insert(name.to_owned());
        }
        let effects = match function {
            None => &mut self.effects,
            Some(function) => self.functions.entry(function).or_default(),
        };
        match usage {
            _ if !is_shared => {}
            Usage::Read => effects.mentions.extend([name.to_owned()]),
            Usage::ReadMember => effects.mentions.extend([format!(".{name}")]),
            Usage::Assign | Usage::Declare(_) => effects.binds.extend([name.to_owned()]),
            Usage::Change => {
                effects.mentions.insert(name.to_owned());
                effects.changes.insert(name.to_owned());
            }
            Usage::Global(_) | Usage::DefineMember => {}
        }
    }

    /// The names and members that it defines, without dots.
    pub fn defines(&self) -> impl Iterator<Item = &str> {
        self.effects.binds.iter().chain(&self.members).map(|name| name.trim_start_matches('.'))
    }

    /// Its own effects, then those of its functions.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effects> {
        std::iter::once(&self.effects).chain(self.functions.values())
    }
}

struct Occurrence<'a> {
    name: &'a str,
    usage: Usage,
    scopes: Vec<usize>,
    function: Option<String>,
}

fn occurrences<'a>(root: Node, text: &'a str, dialect: &Dialect) -> Option<Vec<Occurrence<'a>>> {
    let (mut path, mut found) = (Vec::<Node>::new(), Vec::new());
    for node in syntax::descendants(root).filter(|node| node.is_named()) {
        while path.last().is_some_and(|holder| holder.end_byte() <= node.start_byte()) {
            path.pop();
        }
        path.push(node);
        if path.len() > MAX_NESTING {
            return None;
        }
        if let Some(usage) = (dialect.usage)(&path) {
            let (scopes, function) = ((dialect.scopes)(&path), (dialect.function)(&path, text));
            found.push(Occurrence { name: syntax::text_of(node, text), usage, scopes, function });
        }
    }
    Some(found)
}

/// Whether `child` is in this field of `parent`.
pub fn is_field(parent: Node, field: &str, child: Node) -> bool {
    parent.child_by_field_name(field) == Some(child)
}

/// Each node of a path with the one that holds it, innermost first: `(parent, child)`.
pub fn steps<'tree>(
    path: Path<'_, 'tree>,
) -> impl DoubleEndedIterator<Item = (Node<'tree>, Node<'tree>)> {
    path.windows(2).rev().map(|pair| (pair[0], pair[1]))
}

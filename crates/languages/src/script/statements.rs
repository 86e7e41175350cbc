//! Records what each top-level statement does with the file's global names.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use tree_sitter::Node;

use crate::syntax::{self, Elements, Parsed};

/// A file with code that is nested deeper than this is not analysed, and is run whole.
const MAX_NESTING: usize = 500;

/// Global names, and the names of members, which start with a dot.
pub(crate) type Names = BTreeSet<String>;

/// A path through the tree, from a top-level statement down to some node inside it.
pub(crate) type Ancestry<'a, 'tree> = &'a [Node<'tree>];

/// How one language is parsed, and how it treats names.
pub(crate) struct ScriptSyntax {
    pub parse: fn(&str) -> Option<Parsed<'_>>,
    pub statements: fn(&Parsed) -> Option<Vec<Statement>>,
    /// Returns how the last node of a path is used, if it is a name.
    pub usage: fn(Ancestry, &Elements) -> Option<Usage>,
    /// Returns the name of the outermost named function that holds the end of a path. A constructor
    /// goes by the name of its class.
    pub function: fn(Ancestry, &Elements, text: &str) -> Option<String>,
    /// Names that read a program's input or arguments.
    pub input: &'static [&'static str],
    /// Names that print, or end the program.
    pub output: &'static [&'static str],
    /// Names of functions that change an interpreter-wide setting, such as `setrecursionlimit`.
    pub settings: &'static [&'static str],
}

#[derive(Clone, PartialEq)]
pub(crate) enum Usage {
    Read,
    /// A part of the value is assigned, as with `a` in `a[i].b = 1`.
    Alter,
    Assign,
    /// The name is declared as a global.
    Declare,
    /// The name is local to this range of the text.
    Local(Range<usize>),
    /// The name is declared `global` in this range, so assigning to it there makes no local.
    Global(Range<usize>),
    ReadMember,
    AssignMember,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StatementKind {
    Import,
    /// A function, a class or an export.
    Definition,
    /// A number, a string or the like, with a name or without.
    Constant,
    Variable,
    Action,
    /// The condition of `if __name__ == "__main__"`.
    MainGuard,
}

/// What running some code does.
#[derive(Default)]
pub(crate) struct Effects {
    pub reads: Names,
    /// The functions that the code calls by their bare names.
    pub calls: Names,
    /// The names to which the code gives a value.
    pub binds: Names,
    /// The names whose values the code changes in part, such as `a` in `a[i] = 1`.
    pub alters: Names,
}

pub(crate) struct Statement {
    pub range: Range<usize>,
    pub kind: StatementKind,
    /// The text that replaces the statement if it is cut. It has as many lines.
    pub stand_in: String,
    /// What happens when the statement itself runs.
    pub effects: Effects,
    /// The functions and methods that the statement defines, and what happens when each is called.
    pub functions: BTreeMap<String, Effects>,
    /// The global names that the statement declares.
    pub declares: Names,
    /// The members that the statement defines.
    pub members: Names,
}

impl Statement {
    /// Analyses a statement, and leaves `stand_in` for the caller to fill. Returns `None` if the
    /// statement is nested too deeply.
    pub(crate) fn of(
        node: Node,
        kind: StatementKind,
        elements: &Elements,
        text: &str,
        language: &ScriptSyntax,
    ) -> Option<Self> {
        let occurrences = occurrences(node, elements, text, language)?;
        let mut scopes = HashMap::<_, Vec<_>>::new();
        for Occurrence { name, usage, .. } in &occurrences {
            if let Usage::Local(_) | Usage::Global(_) = usage {
                let known = scopes.entry(*name).or_default();
                if known.last() != Some(&usage) {
                    known.push(usage);
                }
            }
        }
        let mut statement = Self {
            range: node.byte_range(),
            kind,
            stand_in: String::new(),
            effects: Effects::default(),
            functions: BTreeMap::new(),
            declares: Names::new(),
            members: Names::new(),
        };
        for occurrence in &occurrences {
            let scopes = scopes.get(occurrence.name).map_or(&[][..], Vec::as_slice);
            statement.record(occurrence, occurrence.is_global(scopes));
        }
        Some(statement)
    }

    fn record(&mut self, occurrence: &Occurrence, is_global: bool) {
        let Occurrence { name, usage, function, is_called, .. } = occurrence;
        let effects = match function {
            None => &mut self.effects,
            Some(function) => self.functions.entry(function.clone()).or_default(),
        };
        let own = || [(*name).to_owned()];
        match usage {
            Usage::ReadMember => effects.reads.extend([format!(".{name}")]),
            Usage::AssignMember => {
                let is_constructor = |function: &String| function.starts_with(char::is_uppercase);
                if function.as_ref().is_none_or(is_constructor) {
                    self.members.insert(format!(".{name}"));
                }
            }
            Usage::Global(_) => {}
            _ if !is_global => {}
            Usage::Read => {
                effects.reads.extend(own());
                if *is_called {
                    effects.calls.extend(own());
                }
            }
            Usage::Alter => effects.alters.extend(own()),
            Usage::Assign | Usage::Local(_) => effects.binds.extend(own()),
            Usage::Declare => {
                effects.binds.extend(own());
                self.declares.extend(own());
            }
        }
    }

    /// Returns the names and members that the statement defines, without dots.
    pub(crate) fn defines(&self) -> impl Iterator<Item = &str> {
        self.effects.binds.iter().chain(&self.members).map(|name| name.trim_start_matches('.'))
    }
}

struct Occurrence<'a> {
    name: &'a str,
    start: usize,
    usage: Usage,
    is_called: bool,
    function: Option<String>,
}

impl Occurrence<'_> {
    /// Whether this occurrence refers to a global. `scopes` are the `Local` and `Global` usages of
    /// the same name in the statement.
    fn is_global(&self, scopes: &[&Usage]) -> bool {
        let holds = |range: &Range<usize>| range.contains(&self.start);
        let is_local = || scopes.iter().any(|scope| matches!(scope, Usage::Local(r) if holds(r)));
        scopes.iter().any(|scope| matches!(scope, Usage::Global(range) if holds(range)))
            || !(matches!(self.usage, Usage::Local(_)) || is_local())
    }
}

fn occurrences<'a>(
    root: Node,
    elements: &Elements,
    text: &'a str,
    language: &ScriptSyntax,
) -> Option<Vec<Occurrence<'a>>> {
    let (mut path, mut found) = (Vec::<Node>::new(), Vec::new());
    for node in syntax::descendants(root).filter(|node| node.is_named()) {
        while path.last().is_some_and(|holder| holder.end_byte() <= node.start_byte()) {
            path.pop();
        }
        let parent = path.last().copied();
        path.push(node);
        if path.len() > MAX_NESTING {
            return None;
        }
        found.extend((language.usage)(&path, elements).map(|usage| Occurrence {
            name: syntax::text_of(node, text),
            start: node.start_byte(),
            usage,
            is_called: parent.is_some_and(|parent| is_field(parent, "function", node)),
            function: (language.function)(&path, elements, text),
        }));
    }
    Some(found)
}

/// Whether `child` is in this field of `parent`.
pub(crate) fn is_field(parent: Node, field: &str, child: Node) -> bool {
    parent.child_by_field_name(field) == Some(child)
}

/// Returns the steps of a path as `(parent, child)`, the innermost first.
pub(crate) fn steps<'tree>(
    path: Ancestry<'_, 'tree>,
) -> impl DoubleEndedIterator<Item = (Node<'tree>, Node<'tree>)> {
    path.windows(2).rev().map(|pair| (pair[0], pair[1]))
}

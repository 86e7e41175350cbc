//! Cuts the demo code from a function's file. A top-level statement is skipped if
//!
//! 1. it uses the function under test, the program's input, or a name that such a statement set; or
//! 2. it touches no variable, and defines nothing, that the function uses.
//!
//! The rule goes by names alone, so it can skip too much. A case that fails is therefore run
//! again uncut (`Recipe::uncut`).

use std::collections::{BTreeMap, BTreeSet};

use harness_base::source::Sources;
use harness_base::value::Api;
use harness_base::{notebook, reach};

use super::api::sought;
use super::nodes::OwnClass;
use super::statements::{Effects, ScriptSyntax, Statement, StatementKind};
use crate::nodes::{SHAPES, used_by};
use crate::syntax;

/// The analysis takes quadratic time, so a file with more top-level statements is run whole.
const MAX_STATEMENTS: usize = 2000;
const MAX_LISTED: usize = 10;

type NameSet<'a> = BTreeSet<&'a str>;

pub(crate) struct Cut {
    /// The file without its demo code. Every line keeps its number.
    pub text: String,
    /// A note that lists the skipped lines. It leaves out unused imports and definitions.
    pub note: Option<String>,
}

/// Cuts the main file, whose statements these are. Returns `None` if the file is to run whole.
pub(crate) fn cut(
    sources: &Sources,
    statements: &[Statement],
    api: &Api,
    own_nodes: &[OwnClass],
    language: &ScriptSyntax,
) -> Option<Cut> {
    if statements.len() > MAX_STATEMENTS {
        return None;
    }
    let text = &sources.main.text;
    let script = TopLevel::new(statements);
    let mut purposes = script.entries(api, text);
    script.mark_demos(&mut purposes, language);
    script.mark_needed(&mut purposes, sources, api, own_nodes, language);

    let skipped =
        || statements.iter().zip(&purposes).filter(|(s, purpose)| is_skipped(s, **purpose));
    if skipped().count() == 0 {
        return None;
    }
    let edits =
        skipped().map(|(statement, _)| (statement.range.clone(), statement.stand_in.clone()));
    let listed = skipped().filter(|(statement, purpose)| match statement.kind {
        StatementKind::Variable | StatementKind::Action | StatementKind::Constant => true,
        StatementKind::Import | StatementKind::Definition => **purpose == Purpose::Demo,
        StatementKind::MainGuard => false,
    });
    let note = list_lines(text, listed.map(|(statement, _)| statement)).map(|lines| {
        format!(
            "Skipped as demo code in {}: {lines}. A top-level statement is skipped if it calls \
             your solution, reads input, or sets nothing that your solution uses.",
            notebook::origin(text).unwrap_or(&sources.main.name)
        )
    });
    Some(Cut { text: syntax::edited(text, edits), note })
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The statement defines what is under test.
    Entry,
    Demo,
    Needed,
    Unused,
}

/// Whether a statement is cut. An unused definition or constant is kept if running it reads and
/// changes nothing.
fn is_skipped(statement: &Statement, purpose: Purpose) -> bool {
    let Effects { reads, alters, .. } = &statement.effects;
    let is_inert = matches!(statement.kind, StatementKind::Definition | StatementKind::Constant)
        && reads.is_empty()
        && alters.is_empty();
    purpose == Purpose::Demo || (purpose == Purpose::Unused && !is_inert)
}

/// Lists the statements' lines, as in "lines 3, 7-9".
fn list_lines<'a>(text: &str, statements: impl Iterator<Item = &'a Statement>) -> Option<String> {
    let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |at: usize| 1 + line_ends.partition_point(|&end| end < at);
    let mut spans = Vec::<(usize, usize)>::new();
    for Statement { range, .. } in statements {
        let (first, last) = (line_of(range.start), line_of(range.end.saturating_sub(1)));
        match spans.last_mut() {
            Some((_, end)) if first <= *end + 1 => *end = last,
            _ => spans.push((first, last)),
        }
    }
    let plural = if spans.first()?.0 == spans.last()?.1 { "" } else { "s" };
    let more = if spans.len() > MAX_LISTED { " and more" } else { "" };
    if notebook::is_converted(text) {
        let starts = spans.iter().take(MAX_LISTED).map(|span| notebook::line_name(text, span.0));
        return Some(format!("from {}{more}", starts.collect::<Vec<_>>().join("; ")));
    }
    let spans = spans.iter().take(MAX_LISTED).map(|(first, last)| {
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    });
    Some(format!("line{plural} {}{more}", spans.collect::<Vec<_>>().join(", ")))
}

pub(super) struct TopLevel<'a> {
    statements: &'a [Statement],
    functions: BTreeMap<&'a str, Vec<&'a Effects>>,
}

impl<'a> TopLevel<'a> {
    pub(crate) fn new(statements: &'a [Statement]) -> Self {
        let mut functions = BTreeMap::<_, Vec<_>>::new();
        for (name, effects) in statements.iter().flat_map(|statement| &statement.functions) {
            functions.entry(name.as_str()).or_default().push(effects);
        }
        Self { statements, functions }
    }

    /// Marks the statements that define an entry. A variable counts only if no function has the
    /// entry's name, or if it wraps that function, as in `f = cached(f)`.
    fn entries(&self, api: &Api, text: &str) -> Vec<Purpose> {
        let mut purposes = vec![Purpose::Unused; self.statements.len()];
        for signature in sought(api) {
            let fits = |name: &str| signature.rank(name.trim_start_matches('.')).is_some();
            let defines = |statement: &Statement| statement.defines().any(fits);
            let is_sure = |statement: &Statement| {
                matches!(statement.kind, StatementKind::Definition | StatementKind::Import)
                    || statement.functions.keys().any(|name| fits(name))
            };
            let wraps = |statement: &Statement| {
                let call = text[statement.range.clone()].trim_end_matches(';').strip_suffix(')');
                call.and_then(|call| call.rsplit_once('(')).is_some_and(|(_, inner)| fits(inner))
            };
            let has_sure = self.statements.iter().any(|s| defines(s) && is_sure(s));
            for (statement, purpose) in self.statements.iter().zip(&mut purposes) {
                if defines(statement) && (!has_sure || is_sure(statement) || wraps(statement)) {
                    *purpose = Purpose::Entry;
                }
            }
        }
        purposes
    }

    /// Applies point 1 of the rule at the top of this file.
    fn mark_demos(&self, purposes: &mut [Purpose], language: &ScriptSyntax) {
        let entries = self.statements.iter().zip(&*purposes).filter(|(_, f)| **f == Purpose::Entry);
        let entries: Vec<_> = entries.map(|(statement, _)| &statement.effects).collect();
        let entry_names: NameSet = entries.iter().flat_map(|effects| all(&effects.binds)).collect();
        // If an entry is assigned into a class or object, as in `Solution.f = ...`, then using that
        // class or object also counts as using the entry.
        let mut tested = entry_names.clone();
        tested.extend(entries.iter().flat_map(|effects| all(&effects.alters)));
        let called: NameSet = self.bodies().flat_map(|effects| all(&effects.calls)).collect();
        let mut unset: NameSet = language.input.iter().copied().collect();
        let mut demo_has_begun = false;

        for (statement, purpose) in self.statements.iter().zip(purposes) {
            let binds: NameSet = all(&statement.effects.binds).collect();
            let used = self.reach(reads(statement));
            let is_definition =
                matches!(statement.kind, StatementKind::Definition | StatementKind::Import);
            // A statement that overwrites a function is demo code too. Examples are `total = 0`
            // after `def total`, and `sum = 0` in the demo while a function calls `sum`.
            let replaces_a_function =
                !binds.is_disjoint(&entry_names) || (demo_has_begun && !binds.is_disjoint(&called));
            let is_demo = !used.is_disjoint(&unset)
                || (!is_definition && (!used.is_disjoint(&tested) || replaces_a_function));
            if is_demo && *purpose != Purpose::Entry {
                (*purpose, demo_has_begun) = (Purpose::Demo, true);
                unset.extend(binds.difference(&tested));
            } else if statement.kind != StatementKind::Import {
                unset.retain(|name| !binds.contains(name));
                // A subclass or an export of an entry counts as an entry too.
                if is_definition && !used.is_disjoint(&tested) {
                    *purpose = Purpose::Entry;
                    tested.extend(binds);
                }
            }
        }
    }

    /// Applies point 2 of the rule at the top of this file.
    fn mark_needed(
        &self,
        purposes: &mut [Purpose],
        sources: &Sources,
        api: &Api,
        own_nodes: &[OwnClass],
        language: &ScriptSyntax,
    ) {
        let variables = self.variables(language);
        let used: Vec<NameSet> = self.statements.iter().map(|s| self.reach(reads(s))).collect();
        let is_named = |name: &&str| {
            api.entries.iter().any(|entry| entry.rank(name.trim_start_matches('.')).is_some())
        };
        let nodes = used_by(api).map(|shape| shape.name);
        let own_nodes = self
            .statements
            .iter()
            .flat_map(Statement::defines)
            .filter(|name| own_nodes.iter().any(|own| own.name == *name));
        let nodes = nodes.chain(own_nodes);
        let called = self.functions.keys().copied().filter(is_named);
        let mut needed = self.reach(called.chain(nodes).chain(language.settings.iter().copied()));
        // If a node class is imported but no submitted file has it, the import is cut and we supply
        // the class.
        let is_supplied = |name: &str| {
            SHAPES.iter().any(|shape| shape.name == name)
                && !sources.others.iter().any(|file| file.text.contains(name))
        };
        // If no statement defines the entry, it may be imported or anonymous. Then keep every
        // definition and import.
        let is_elsewhere = !purposes.contains(&Purpose::Entry);

        let mut waiting: Vec<usize> =
            (0..purposes.len()).filter(|&i| purposes[i] != Purpose::Demo).collect();
        loop {
            let before = waiting.len();
            waiting.retain(|&index| {
                let Statement { kind, effects, members, .. } = &self.statements[index];
                let binds = all(&effects.binds);
                let binds =
                    binds.filter(|name| *kind != StatementKind::Import || !is_supplied(name));
                let mut sets = binds.chain(all(&effects.alters));
                let sets_needed_member = *kind != StatementKind::Variable
                    && all(members).any(|name| needed.contains(name));
                let is_needed = purposes[index] == Purpose::Entry
                    || (is_elsewhere
                        && matches!(kind, StatementKind::Definition | StatementKind::Import))
                    || sets.any(|name| needed.contains(name))
                    || sets_needed_member
                    || (used[index].intersection(&needed)).any(|name| variables.contains(name));
                if is_needed {
                    purposes[index] = Purpose::Needed;
                    // Names that an action binds, such as a loop's `i`, do not become needed. Names
                    // that an assignment binds do: after `row = table[0]`, a change to `row` also
                    // changes the table.
                    if *kind != StatementKind::Action {
                        needed.extend(self.reach(all(&effects.binds)));
                    }
                    needed.extend(self.reach(all(&effects.alters)));
                    needed.extend(&used[index]);
                }
                !is_needed
            });
            if waiting.len() == before {
                return;
            }
        }
    }

    /// Returns the names of the values that a statement could change without assigning to them.
    fn variables(&self, language: &ScriptSyntax) -> NameSet<'a> {
        let data = self
            .statements
            .iter()
            .filter(|s| matches!(s.kind, StatementKind::Variable | StatementKind::Action));
        let assigned = data.map(|statement| &statement.effects).chain(self.bodies());
        let altered = self.bodies().flat_map(|effects| all(&effects.alters));
        let assigned = assigned.flat_map(|effects| all(&effects.binds));
        assigned.chain(altered).chain(language.settings.iter().copied()).collect()
    }

    fn bodies(&self) -> impl Iterator<Item = &'a Effects> {
        self.functions.values().flatten().copied()
    }

    /// Returns these names, and every name that calling them may use.
    pub(crate) fn reach(&self, names: impl Iterator<Item = &'a str>) -> NameSet<'a> {
        reach::from(names, |name| {
            let bodies = self.functions.get(name).into_iter().flatten();
            bodies.flat_map(|&body| [&body.reads, &body.binds, &body.alters]).flat_map(all)
        })
    }
}

/// Returns the names whose earlier values a statement reads. A loop's `i` does not read an earlier
/// `i`.
pub(super) fn reads(statement: &Statement) -> impl Iterator<Item = &str> {
    let Effects { reads, binds, .. } = &statement.effects;
    all(reads).filter(|name| statement.kind != StatementKind::Action || !binds.contains(*name))
}

fn all(names: &super::statements::Names) -> impl Iterator<Item = &str> {
    names.iter().map(String::as_str)
}

//! Tells the top-level code that a function needs from the demo code around it.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Dialect, Effects, Kind, Statement};
use crate::language::syntax;
use crate::value::Signature;

/// The analysis takes quadratic time, so a file with more top-level statements is run whole.
const MAX_STATEMENTS: usize = 2000;

type Names<'a> = BTreeSet<&'a str>;

/// Why a statement is in the file, from the most likely to be needed to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// Runs if it may affect anything that the entry uses.
    Setup,
    /// Is for the main program alone, and runs only to make or fill what the entry just reads.
    Guarded,
    /// Calls the entry, exits or tests, and runs only if it alone defines something needed.
    Demo,
    /// Depends on standard input, which is empty, and never runs.
    Input,
}

/// Whether a statement defines a function, method or variable that could be the entry.
pub fn defines_entry(statement: &Statement, signature: &Signature) -> bool {
    statement.defines().any(|name| signature.rank(name).is_some())
}

/// The names of the file's functions and methods, for a student whose entry is missing.
pub fn function_names(statements: &[Statement]) -> BTreeSet<&str> {
    let functions = statements.iter().filter(|statement| statement.kind == Kind::Function);
    let with_bodies = statements.iter().flat_map(|statement| statement.functions.keys());
    let names = functions.flat_map(|function| &function.effects.binds).chain(with_bodies);
    names.map(|name| name.trim_start_matches('.')).collect()
}

/// `text` without the statements that the entry does not need. Every line keeps its number.
pub fn cut(
    text: &str,
    statements: &[Statement],
    signature: &Signature,
    dialect: &Dialect,
) -> String {
    if statements.len() > MAX_STATEMENTS {
        return text.to_owned();
    }
    let script = Script::new(statements, signature, dialect);
    let kept = script.kept();
    let running = script.running(&kept);
    let edits = statements.iter().zip(kept).filter_map(|(statement, kept)| {
        let is_idle = || all(&statement.effects.binds).all(|name| !running.contains(name));
        let stand_in = if kept {
            statement.lenient.as_ref().filter(|_| is_idle())?
        } else {
            &statement.stand_in
        };
        let (range, line_ends) = syntax::erase(text, statement.range.clone());
        Some((range, format!("{stand_in}{line_ends}")))
    });
    syntax::edited(text, edits)
}

/// Whether `cut` leaves out the statement at this index.
pub fn is_cut(
    index: usize,
    statements: &[Statement],
    signature: &Signature,
    dialect: &Dialect,
) -> bool {
    statements.len() <= MAX_STATEMENTS
        && Script::new(statements, signature, dialect).kept().get(index) == Some(&false)
}

struct Script<'a> {
    statements: &'a [Statement],
    signature: &'a Signature,
    dialect: &'a Dialect,
    functions: BTreeMap<&'a str, Vec<&'a Effects>>,
    /// The entry's best name in this file, as a global and as a member.
    entry: Names<'a>,
    /// The names that the file defines: not its imports, nor builtins.
    own: Names<'a>,
    /// The global names that functions assign.
    assigned: Names<'a>,
    /// If the entry is a method: the names of its class, and of what may hold an instance.
    owners: Names<'a>,
}

impl<'a> Script<'a> {
    fn new(statements: &'a [Statement], signature: &'a Signature, dialect: &'a Dialect) -> Self {
        let mut functions = BTreeMap::<_, Vec<&Effects>>::new();
        for (name, effects) in statements.iter().flat_map(|statement| &statement.functions) {
            functions.entry(name.as_str()).or_default().push(effects);
        }
        let rank = |name: &str| signature.rank(name.trim_start_matches('.'));
        let defined =
            || statements.iter().flat_map(|s| all(&s.effects.binds).chain(all(&s.members)));
        let best = defined().filter_map(rank).min();
        let entry = defined().filter(|name| best.is_some() && rank(name) == best).collect();
        let own = statements.iter().filter(|statement| statement.kind != Kind::Import);
        let assigned: Names = functions.values().flatten().flat_map(|f| all(&f.binds)).collect();
        let own = own.flat_map(|statement| all(&statement.effects.binds));
        let own = own.chain(assigned.iter().copied()).collect();
        let owners = Names::new();
        let script =
            Self { statements, signature, dialect, functions, entry, own, assigned, owners };
        Self { owners: script.find_owners(), ..script }
    }

    fn find_owners(&self) -> Names<'a> {
        let mut owners = Names::new();
        for statement in self.statements {
            let Effects { mentions, binds, changes } = &statement.effects;
            let reached = self.reach(all(mentions), &self.entry);
            let has_method = all(&statement.members).any(|name| self.entry.contains(name));
            if has_method || !reached.is_disjoint(&owners) {
                owners.extend(all(binds).chain(all(changes)).chain(self.written_by(&reached)));
            }
        }
        owners
    }

    /// The names that loading the file and calling the entry may come to. A class stays whole, so
    /// its other methods mention more.
    fn running(&self, kept: &[bool]) -> Names<'a> {
        let kept = self.statements.iter().zip(kept).filter(|(_, kept)| **kept);
        let loaded = kept.flat_map(|(statement, _)| {
            let classes = all(&statement.effects.binds).filter(|_| statement.kind == Kind::Class);
            all(&statement.effects.mentions).chain(classes)
        });
        self.reach(loaded.chain(self.entry.iter().copied()), &Names::new())
    }

    /// For each statement, whether it stays.
    fn kept(&self) -> Vec<bool> {
        let roles = self.roles();
        let purposes = self.purposes(&roles);
        let mut needed: Names = self.dialect.settings.iter().copied().collect();
        let mut kept = vec![false; self.statements.len()];
        loop {
            let before = kept.clone();
            for (index, statement) in self.statements.iter().enumerate() {
                let reflects = self.dialect.reflection.iter().any(|name| needed.contains(name));
                let stays = || {
                    statement.pinned
                        || self.is_root(statement, roles[index])
                        || !purposes[index].is_disjoint(&needed)
                        || (reflects && roles[index] == Role::Setup)
                };
                if !kept[index] && stays() {
                    kept[index] = true;
                    for effects in statement.all_effects() {
                        needed.extend(all(&effects.mentions).chain(all(&effects.binds)));
                    }
                }
            }
            if kept == before {
                return kept;
            }
        }
    }

    /// `total_n_queens = solve(14)` has a name that the entry may have, but is a demo's result.
    fn is_root(&self, statement: &Statement, role: Role) -> bool {
        let mut defined = all(&statement.effects.binds).chain(all(&statement.members));
        let has_best_name = defined.any(|name| self.entry.contains(name));
        defines_entry(statement, self.signature)
            && (role < Role::Demo
                || !statement.functions.is_empty()
                || (has_best_name && !matches!(statement.kind, Kind::Action | Kind::Outcome)))
    }

    /// A statement inherits the role of those that made the names it reads.
    fn roles(&self) -> Vec<Role> {
        let program = self.dialect.program.iter().map(|&name| (name, Role::Demo));
        let input = self.dialect.input.iter().map(|&name| (name, Role::Input));
        // The student's own function called `test` or `input` is judged by what it does.
        let mut role_of_name: BTreeMap<_, _> =
            program.chain(input).filter(|(name, _)| !self.functions.contains_key(name)).collect();
        let role_of = |statement: &'a Statement| {
            let read = self.read_by(statement);
            let inherited = read.iter().filter_map(|name| role_of_name.get(name)).copied();
            let own = match statement.guarded {
                _ if !read.is_disjoint(&self.entry) => Role::Demo,
                true => Role::Guarded,
                false => Role::Setup,
            };
            let role = inherited.fold(own, Role::max);
            for name in all(&statement.effects.binds) {
                // Importing `stdin` does not make it any less the input.
                let known = role_of_name.entry(name).or_insert(role);
                *known = if statement.kind == Kind::Import { role.max(*known) } else { role };
            }
            role
        };
        self.statements.iter().map(role_of).collect()
    }

    /// The names whose earlier values matter when a statement runs.
    fn read_by(&self, statement: &'a Statement) -> Names<'a> {
        let Effects { mentions, binds, changes } = &statement.effects;
        let is_action = statement.kind == Kind::Action;
        // `solve.memo = {}` does not call `solve`.
        let is_only_extended = |name: &str| {
            !is_action && binds.is_empty() && changes.contains(name) && self.entry.contains(name)
        };
        let used = || all(mentions).filter(|name| !is_only_extended(name));
        // `table.sort()` does not call the method `sort` of a class that it never comes near.
        let methods = self.entry.iter().copied().filter(|name| name.starts_with('.')).collect();
        let mut read = self.reach(used(), &methods);
        if self.owners.is_empty() || !read.is_disjoint(&self.owners) {
            read = self.reach(used(), &Names::new());
        }
        // A loop's `i` owes nothing to the `i` of an earlier loop.
        let fresh: Names = self.calls(&read).flat_map(|effects| all(&effects.binds)).collect();
        read.retain(|name| !(fresh.contains(name) || (is_action && binds.contains(*name))));
        read
    }

    /// For each statement, the names for whose sake it runs.
    fn purposes(&self, roles: &[Role]) -> Vec<Names<'a>> {
        let set_up = self.bound_by(|index| roles[index] == Role::Setup);
        let entry_writes = self.written_by(&self.reach(self.entry.iter().copied(), &Names::new()));
        let purpose = |((statement, role), touched): ((&'a Statement, &Role), Names<'a>)| {
            let Effects { mentions, binds, changes } = &statement.effects;
            // `Math.clamp = ...` changes a builtin, but `console.log(...)` does not.
            let extends = statement.kind != Kind::Variable && !self.shows(statement);
            let changed = all(changes).filter(|name| extends || self.own.contains(name));
            let made = all(binds).filter(|name| !set_up.contains(name));
            match role {
                Role::Setup => all(binds).chain(changed).chain(touched).collect(),
                Role::Guarded => {
                    let mut filled = self.written_by(&self.reach(all(mentions), &Names::new()));
                    filled.extend(changed.filter(|name| self.own.contains(name)));
                    made.chain(filled.difference(&entry_writes).copied()).collect()
                }
                _ if !statement.functions.is_empty() => all(binds).collect(),
                Role::Demo
                    if statement.kind != Kind::Action
                        || self.read_by(statement).is_disjoint(&self.entry) =>
                {
                    made.filter(|name| !self.assigned.contains(name)).collect()
                }
                Role::Demo | Role::Input => Names::new(),
            }
        };
        self.statements.iter().zip(roles).zip(self.touched()).map(purpose).collect()
    }

    /// For each statement, the names that it might alter through a call or an alias.
    fn touched(&self) -> Vec<Names<'a>> {
        let of_kind = |kinds: &[Kind]| self.bound_by(|i| kinds.contains(&self.statements[i].kind));
        let data = &of_kind(&[Kind::Variable, Kind::Outcome, Kind::Action]) | &self.assigned;
        let mut holders = of_kind(&[Kind::Import, Kind::Class]);
        holders.extend(self.dialect.settings);
        // A search that the entry runs for itself prepares nothing, whatever state it works on.
        let mut searches = self.reach(self.entry.iter().copied(), &Names::new());
        searches.retain(|name| self.called(name).any(|effects| effects.mentions.contains(*name)));

        let touched = |statement: &'a Statement| {
            let mentions = &statement.effects.mentions;
            if self.shows(statement) {
                return Names::new();
            }
            let reached = self.reach(all(mentions), &searches);
            let mut touched = &(&reached & &data) | &self.written_by(&reached);
            if statement.kind != Kind::Variable {
                touched.extend(all(mentions).filter(|name| holders.contains(name)));
            }
            touched.extend(self.dialect.settings.iter().filter(|name| reached.contains(*name)));
            touched
        };
        self.statements.iter().map(touched).collect()
    }

    fn shows(&self, statement: &Statement) -> bool {
        statement.kind == Kind::Check
            || self.dialect.output.iter().any(|name| statement.effects.mentions.contains(*name))
    }

    /// These names, and all that calling them may mention, short of the functions in `except`.
    fn reach(&self, names: impl Iterator<Item = &'a str>, except: &Names) -> Names<'a> {
        let (mut reached, mut waiting) = (Names::new(), Vec::from_iter(names));
        while let Some(name) = waiting.pop() {
            if !except.contains(name) && reached.insert(name) {
                waiting.extend(self.called(name).flat_map(|effects| all(&effects.mentions)));
            }
        }
        reached
    }

    /// The names that these functions assign, or alter in place.
    fn written_by(&self, functions: &Names) -> Names<'a> {
        let written = self.calls(functions).flat_map(|effects| {
            all(&effects.binds).chain(all(&effects.changes).filter(|name| self.own.contains(name)))
        });
        written.collect()
    }

    fn calls(&self, functions: &Names) -> impl Iterator<Item = &'a Effects> {
        functions.iter().flat_map(|name| self.called(name))
    }

    fn called(&self, name: &str) -> impl Iterator<Item = &'a Effects> {
        self.functions.get(name).into_iter().flatten().copied()
    }

    /// The names that are given a value by the statements whose indexes `chosen` accepts.
    fn bound_by(&self, chosen: impl Fn(usize) -> bool) -> Names<'a> {
        let statements = self.statements.iter().enumerate().filter(|(index, _)| chosen(*index));
        statements.flat_map(|(_, statement)| all(&statement.effects.binds)).collect()
    }
}

fn all(names: &super::outline::Names) -> impl Iterator<Item = &str> {
    names.iter().map(String::as_str)
}

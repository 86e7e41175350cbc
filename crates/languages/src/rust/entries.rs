//! Chooses the function for each entry of the exercise, and explains an entry that has none.

use std::collections::BTreeSet;

use harness_base::value::{Api, Signature, Type};
use serde_json::json;

use super::outline::{Function, Outline, Struct};
use super::starter;

/// A module is known by the index of its file in `Sources::all`, and its index in
/// `Outline::scopes`.
pub(crate) type Module = (usize, usize);

pub(crate) struct Entries<'a> {
    pub api: &'a Api,
    pub outlines: &'a [Outline<'a>],
    /// If the exercise asks for a class, these are the module that has its `impl`, and its type.
    pub class: Option<(Module, &'a str)>,
    /// The entries whose calls the compiler has refused.
    pub refused: BTreeSet<usize>,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(api: &'a Api, outlines: &'a [Outline<'a>]) -> Self {
        let mut entries = Self { api, outlines, class: None, refused: BTreeSet::new() };
        entries.class = api.class().and_then(|class| {
            let owners = entries.functions().filter_map(|(module, function)| {
                let owner = function.owner?;
                Some((
                    (class.rank(owner.type_name())?, owner.implements.is_some()),
                    (module, owner.kind),
                ))
            });
            owners.min_by_key(|(rank, _)| *rank).map(|(_, class)| class)
        });
        entries
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = (Module, &'a Function<'a>)> + use<'a> {
        self.outlines.iter().enumerate().flat_map(|(file, outline)| {
            outline.functions.iter().map(move |function| ((file, function.scope), function))
        })
    }

    pub(crate) fn structs(&self) -> impl Iterator<Item = &'a Struct<'a>> + use<'a> {
        self.outlines.iter().flat_map(|outline| &outline.structs)
    }

    /// Returns the module from which an entry is called, or `None` if the entry cannot be called.
    pub(crate) fn calling_module(&self, index: usize) -> Option<Module> {
        if self.refused.contains(&index) {
            return None;
        }
        let Some(class) = self.api.class() else { return Some(self.function(index)?.0) };
        let is_there = match index {
            0 => self.constructor().is_some() || (class.params.is_empty() && !self.has_new()),
            _ => self.calling_module(0).is_some() && self.function(index).is_some(),
        };
        if !is_there {
            return None;
        }
        self.class.map(|(module, _)| module)
    }

    /// Returns the functions that could be an entry. For a class, only its own methods count.
    fn candidates(&self) -> impl Iterator<Item = (Module, &'a Function<'a>)> {
        let class = self.class.and_then(|(_, kind)| kind.rsplit("::").next());
        self.functions().filter(move |(_, function)| {
            !self.api.is_class
                || function.owner.is_some_and(|owner| Some(owner.type_name()) == class)
        })
    }

    /// Returns the function or method that best fits an entry.
    pub(crate) fn function(&self, index: usize) -> Option<(Module, &'a Function<'a>)> {
        let signature = &self.api.entries[index];
        (self.candidates())
            .filter(|(_, function)| fits(function, signature))
            .filter_map(|(module @ (file, scope), function)| {
                let owner = match function.owner {
                    Some(owner) if owner.type_name() == "Solution" => 0,
                    None => 1,
                    Some(_) => 2,
                };
                let depth = self.outlines[file].scopes[scope].path.len();
                let of_trait = function.owner.is_some_and(|owner| owner.implements.is_some());
                let rank = (signature.rank(function.name)?, file > 0, of_trait, owner, depth);
                Some((rank, (module, function)))
            })
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, entry)| entry)
    }

    /// Returns the class's `new`, or another of its functions that takes the arguments and makes an
    /// object.
    pub(crate) fn constructor(&self) -> Option<&'a Function<'a>> {
        let makes_one = |function: &Function| {
            let words = || function.result.split(|c: char| !c.is_alphanumeric() && c != '_');
            function.receiver.is_none()
                && function
                    .owner
                    .is_some_and(|owner| words().any(|w| w == "Self" || w == owner.type_name()))
        };
        (self.candidates().map(|(_, function)| function))
            .filter(|function| function.parameters.len() == self.api.entries[0].params.len())
            .filter(|function| function.name == "new" || makes_one(function))
            .min_by_key(|function| function.name != "new")
    }

    fn has_new(&self) -> bool {
        self.candidates().any(|(_, function)| function.name == "new")
    }

    /// Returns the driver's reply to a call that cannot be made.
    pub(crate) fn refusal(&self, index: usize) -> String {
        let signature = &self.api.entries[index];
        let (found, problem): (Vec<_>, _) = if self.api.is_class && index == 0 {
            let found: Vec<_> = self.structs().map(|found| found.name).collect();
            let name = found.iter().find(|name| signature.rank(name).is_some());
            let problem =
                name.map(|name| format!("{name} has no `new` that takes the exercise's arguments"));
            (found, problem)
        } else {
            let functions = || self.candidates().map(|(_, function)| function);
            let named = functions().find(|function| signature.rank(function.name).is_some());
            let problem = named.map(|function| match hides_change(function, signature) {
                Some(param) => format!("{} cannot change the caller's {param}", function.name),
                None => format!(
                    "The parameters of {} do not fit the exercise's arguments",
                    function.name
                ),
            });
            (functions().map(|function| function.name).collect(), problem)
        };
        let wanted = starter::declaration(self.api, index);
        let why = problem.map(|problem| format!("{problem}; declare it as `{wanted}`"));
        json!({ "found": found, "why": why }).to_string()
    }
}

fn fits(function: &Function, signature: &Signature) -> bool {
    function.parameters.len() == signature.params.len()
        && hides_change(function, signature).is_none()
}

/// Returns the name of the parameter that should be modified, if the function can neither change
/// the caller's value nor return a new one.
fn hides_change<'a>(function: &Function, signature: &'a Signature) -> Option<&'a str> {
    let index = signature.modified()?;
    let parameter = function.parameters.get(index)?;
    let is_seen =
        parameter.is_mutable() || shares_nodes(parameter.kind, &signature.params[index].kind);
    let returns_instead = signature.returns == Type::Nothing && !function.result.is_empty();
    (!is_seen && !returns_instead).then(|| signature.params[index].name.as_str())
}

/// Whether a clone of an argument shares its nodes with the original, as with
/// `Rc<RefCell<TreeNode>>`. If so, the clone shows what the function changed.
pub(crate) fn shares_nodes(written: &str, kind: &Type) -> bool {
    written.contains("RefCell") || (kind.holds(&Type::TreeNode) && !written.contains("Box"))
}

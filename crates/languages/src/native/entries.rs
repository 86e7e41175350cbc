//! Keeps the ways to call each entry of an exercise, and explains an entry that has none.

use std::fmt::Write;

use harness_base::source::Sources;
use harness_base::value::{Api, Signature};

use super::outline::{Function, Outline};
use super::{Dialect, GeneratedCall};
use crate::CompileError;
use crate::nodes;

/// At most this many calls are tried for one entry, since each wrong one costs a compilation.
const MAX_CALLS: usize = 6;

/// The exceptions that the standard library throws by itself. If the student's code never mentions
/// one of these names, a throw of that exception is a bug and not a deliberate error.
const LIBRARY_EXCEPTIONS: &str = "bad_alloc bad_any_cast bad_array_new_length bad_cast \
    bad_function_call bad_optional_access bad_typeid bad_variant_access bad_weak_ptr \
    invalid_argument length_error logic_error out_of_range overflow_error regex_error system_error";

#[derive(Clone)]
pub(crate) struct Entries<'a> {
    dialect: &'a Dialect,
    api: &'a Api,
    outline: &'a Outline,
    /// For each entry, the calls that have not yet failed to compile, best first.
    calls: Vec<Vec<GeneratedCall>>,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(dialect: &'a Dialect, api: &'a Api, outline: &'a Outline) -> Self {
        let best = |index| (dialect.calls)(outline, api, index).into_iter().take(MAX_CALLS);
        let calls = (0..api.entries.len()).map(|index| best(index).collect()).collect();
        Self { dialect, api, outline, calls }
    }

    pub(crate) fn chosen(&self) -> impl Iterator<Item = &GeneratedCall> {
        self.calls.iter().filter_map(|calls| calls.first())
    }

    /// Whether any case could run.
    pub(crate) fn are_of_use(&self) -> bool {
        if self.api.is_class { !self.calls[0].is_empty() } else { self.chosen().next().is_some() }
    }

    /// Drops an entry's current call, which failed to compile, so that its next candidate is tried.
    /// If the failing entry is unknown, does so for every entry.
    pub(crate) fn reject(&mut self, entry: Option<usize>) {
        let entry = entry.filter(|&entry| !self.calls[entry].is_empty());
        for (index, calls) in self.calls.iter_mut().enumerate() {
            if entry.is_none_or(|entry| entry == index) && !calls.is_empty() {
                calls.remove(0);
            }
        }
    }

    /// Returns, for each entry, the code that defines `harness_entry_N`.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = String> {
        self.calls.iter().enumerate().map(|(index, calls)| {
            let GeneratedCall { declarations, body, .. } =
                calls.first().cloned().unwrap_or_else(|| self.missing(index));
            format!("{declarations}static void harness_entry_{index}(void) {{\n{body}}}")
        })
    }

    /// Returns the code that defines the functions which wire.h only declares.
    pub(crate) fn dispatch(&self, sources: &Sources) -> String {
        let is_unnamed = |name: &&str| !sources.all().any(|file| file.text.contains(name));
        let accidents: Vec<_> = LIBRARY_EXCEPTIONS.split(' ').filter(is_unnamed).collect();
        let mut code = format!("void harness_flush(void) {{\n{}\n}}\n", self.dialect.flush);
        code += "void harness_call(harness_size harness_index) {\n";
        for (index, entry) in self.api.entries.iter().enumerate() {
            let call = match entry.raises {
                true => {
                    format!("harness_catch(harness_entry_{index}, \" {} \")", accidents.join(" "))
                }
                false => format!("harness_entry_{index}()"),
            };
            code += &format!("if (harness_index == {index}) {call};\n");
        }
        code + "}"
    }

    fn missing(&self, index: usize) -> GeneratedCall {
        let wanted = (self.dialect.spelled)(self.api, index);
        let flaw =
            self.namesake(&wanted).map(|found| format!("{}: {}", found.place, self.flaw(found)));
        let is_renamed = wanted.name != self.api.entries[index].name;
        let flaw = flaw.or(is_renamed.then(|| format!("{} is not defined", wanted.name)));
        let found = self.nearby().filter(|function| function.definition.is_some());
        let reply = serde_json::json!({
            "found": found.map(|function| &function.name).collect::<Vec<_>>(),
            "why": flaw.map(|flaw| format!("{flaw}. {}", self.advice(index))),
        });
        let mut body = "harness_missing(\"".to_owned();
        for byte in reply.to_string().bytes() {
            let _ = write!(body, "\\{byte:03o}");
        }
        GeneratedCall { body: body + "\");\n", ..GeneratedCall::default() }
    }

    /// Returns the functions that could be an entry. In a class exercise, methods of other classes
    /// are left out.
    fn nearby(&self) -> impl Iterator<Item = &Function> {
        self.outline.functions.iter().filter(|function| {
            let owners = self.api.class().zip(function.scope.last());
            owners.is_none_or(|(class, owner)| class.rank(owner).is_some())
        })
    }

    /// Returns the student's function of the wanted name. A definition is preferred to a
    /// declaration.
    fn namesake(&self, wanted: &Signature) -> Option<&Function> {
        let named = self.nearby().filter(|f| wanted.rank(&f.name).is_some());
        named.min_by_key(|function| function.definition.is_none())
    }

    fn advice(&self, index: usize) -> String {
        let declaration = (self.dialect.declaration)(self.api, index);
        let mut advice = format!("Declare it like this:\n    {declaration}");
        let is_own = |name| declaration.contains(name) && self.outline.classes.contains_key(name);
        for shape in nodes::used_by(self.api).filter(|shape| is_own(shape.name)) {
            let (name, links) = (shape.name, shape.link_names().join(", "));
            let _ = write!(advice, "\nA {name} needs these public fields: val, {links}.");
        }
        advice
    }

    fn flaw(&self, found: &Function) -> String {
        let flaw = match self.outline.is_defined(found) {
            true => "cannot be called as the exercise calls it",
            false => "is declared but never defined",
        };
        format!("{} {flaw}", found.name)
    }

    /// Explains why no case can run.
    pub(crate) fn error(&self, file: &str) -> CompileError {
        let count = if self.api.is_class { 1 } else { self.api.entries.len() };
        let spelled = |index| (self.dialect.spelled)(self.api, index);
        let index = (0..count).find(|&index| self.namesake(&spelled(index)).is_some()).unwrap_or(0);
        let wanted = spelled(index);
        let declaration = (self.dialect.declaration)(self.api, index);
        let advice = self.advice(index);
        if let Some(found) = self.namesake(&wanted) {
            let class = "\nIts class needs a constructor without parameters.";
            let advice = advice + if found.is_in_class && !self.api.is_class { class } else { "" };
            let output = format!("The exercise calls {}\n{advice}", self.api.entries[index]);
            return CompileError::new(self.flaw(found), output).at(found.place.clone());
        }
        if let Some(class) = self.api.class().filter(|class| class.name == wanted.name) {
            let name = &class.name;
            let summary = match self.outline.classes.keys().find(|c| class.rank(c).is_some()) {
                Some(found) => format!("{file}: {found} cannot be made as the exercise makes it"),
                None => format!("{file} has no class {name}"),
            };
            let output = format!("Write a class {name} with the constructor\n    {declaration}");
            return CompileError::new(summary, output);
        }
        let error = CompileError::missing_entry(file, &wanted, self.outline.defined_names());
        error.reworded(&error.message, format!("{}\n{advice}", error.output))
    }
}

//! Chooses the functions in which a debugger first stops.

use harness_base::source::SourceFile;
use harness_base::text;
use harness_base::value::Script;

use crate::debugging::Stop;
use crate::language::Language;
use crate::syntax::{self, Element};

/// How a run enters the student's code.
pub enum Entrance<'a> {
    Main,
    Calls(&'a Script),
    /// The course's driver or test may call anything.
    Course,
}

impl Language {
    /// Returns where to stop in the student's files: in the functions that are called by name, or
    /// else in every function.
    pub fn stops<'a>(
        &self,
        files: impl Iterator<Item = &'a SourceFile>,
        entrance: &Entrance,
    ) -> Vec<Stop> {
        let (mains, others): (Vec<_>, Vec<_>) =
            files.flat_map(|file| self.stops_in(file)).partition(|stop| stop.name == "main");
        match entrance {
            Entrance::Main if self.debugging.starts_at_top => Vec::new(),
            Entrance::Main if !mains.is_empty() => mains,
            Entrance::Calls(script) => {
                let is_called = |stop: &Stop| is_called(script, &stop.name);
                let (called, rest): (Vec<_>, _) = others.into_iter().partition(is_called);
                if called.is_empty() { rest } else { called }
            }
            Entrance::Main | Entrance::Course => others,
        }
    }

    /// Returns a stop for each function of a file that has a name and a body.
    fn stops_in(&self, file: &SourceFile) -> Vec<Stop> {
        if !self.takes(&file.name) {
            return Vec::new();
        }
        let Some(parsed) = self.grammar.parse(&file.text) else { return Vec::new() };
        let elements = parsed.elements();
        let stop_at = |function: &Element| {
            let (name, body) = (function.own_or_given_name()?, function.body?);
            let class = elements.around(function).find(|outer| outer.role.can_have_methods());
            let class = class.and_then(|class| syntax::field(class.node, "name", &file.text));
            let first_statement = syntax::children(body).first().copied().unwrap_or(body);
            Some(Stop {
                name: syntax::text_of(name, &file.text).rsplit([':', '.']).next()?.to_owned(),
                class: class.map(str::to_owned),
                file: file.name.clone(),
                line: syntax::line_of(first_statement),
            })
        };
        elements.iter().filter(|element| element.role.is_callable()).filter_map(stop_at).collect()
    }
}

/// Whether a script calls the function of this name. In C, a method's name starts with that of its
/// class. A constructor has one of a few usual names.
fn is_called(script: &Script, name: &str) -> bool {
    const CONSTRUCTORS: [&str; 4] = ["init", "constructor", "new", "create"];
    let mut called = (0..script.calls.len()).map(|index| script.signature(index));
    if !script.api.is_class {
        return called.any(|entry| entry.rank(name).is_some());
    }
    let mut names = called.flat_map(|entry| entry.names()).chain(CONSTRUCTORS);
    names.any(|called| text::squashed(name).ends_with(&text::squashed(called)))
}

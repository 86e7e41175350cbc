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
    /// Chooses the debugger's first breakpoints in the student's files: `main` for a whole program,
    /// or the functions that the case calls. If those are not found, every function but `main` gets
    /// one. A program that starts at the top of its file needs none.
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

    /// Returns a breakpoint for each function in `file`, except those without a name or a body.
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

/// Whether `script`, a case's list of calls, calls the function `name`. For a class, only the end
/// of `name` must match, because C puts the class's name first, as in `minStackPush`. A name that
/// ends in one of `CONSTRUCTORS` counts as the constructor, which is always called.
fn is_called(script: &Script, name: &str) -> bool {
    const CONSTRUCTORS: [&str; 4] = ["init", "constructor", "new", "create"];
    let mut called = (0..script.calls.len()).map(|index| script.signature(index));
    if !script.api.is_class {
        return called.any(|entry| entry.rank(name).is_some());
    }
    let mut names = called.flat_map(|entry| entry.names()).chain(CONSTRUCTORS);
    names.any(|called| text::squashed(name).ends_with(&text::squashed(called)))
}

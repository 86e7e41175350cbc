//! The file that a student starts from.
//!
//! A language lays its starters out in `starter.jinja`. Its `starter.rs` writes the parts that need
//! logic, such as the head of a function, and its `types.rs` spells the types.

use harness_base::value::{Api, Signature};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use crate::nodes::{self, Shape};

/// Says how a language writes its starters.
pub struct Starters {
    /// This is the text of `starter.jinja`. Its variables are the fields of `Variables`.
    pub(crate) template: &'static str,
    /// Writes the unfinished function, constructor or method that has this index in the API.
    pub(crate) stub: fn(&Api, index: usize) -> Stub,
    /// Writes the class of one kind of node.
    pub(crate) define_node: fn(&Shape) -> String,
    /// Whether a file sees the classes of the files beside it without an import. If so, a starter
    /// must not define a node that the course's files define.
    pub(crate) shares_classes: bool,
    /// Makes a class's name from the name in the spec.
    pub(crate) class_name: fn(&str) -> String,
    /// Makes a parameter's name from the name in the spec.
    pub(crate) identifier: fn(&str) -> String,
    /// Completes the hint "Print the answer with".
    pub(crate) how_to_print: &'static str,
    /// Completes the hint "To signal an error,".
    pub(crate) how_to_raise: &'static str,
    /// Makes the stem of a new file from the exercise's stem.
    pub(crate) file_stem: fn(&str) -> String,
    /// Adjusts a starter to the name of its file.
    pub(crate) fit_to_file: fn(starter: &str, file: &str) -> String,
    /// This expression gives a program its first command-line argument.
    pub first_argument: &'static str,
}

/// A stub is an unfinished function, constructor or method.
#[derive(Default, Serialize)]
pub(crate) struct Stub {
    /// This is the declaration, up to the body.
    pub head: String,
    /// Comment lines for the stub that are specific to this language.
    pub notes: Vec<String>,
    /// The body must mention these parameters, or else the compiler would warn.
    pub unused: Vec<String>,
    /// The function gives back the lengths of its result through these parameters.
    pub outputs: Vec<String>,
    /// The body returns this value.
    pub result: Option<String>,
}

#[derive(Default, Serialize)]
struct Variables {
    /// A starter with no entries is a whole program.
    entries: Vec<Entry>,
    /// The heads of all entries are joined here. A template searches them to learn what it must
    /// import.
    heads: String,
    class: Option<String>,
    /// These define the kinds of node that the entries use.
    nodes: Vec<String>,
    prints: bool,
    raises: bool,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    stub: Stub,
    /// These sentences say what the entry must do, where its head does not show that.
    hints: Vec<String>,
}

impl Starters {
    /// Writes a file that builds without warnings and solves nothing. With no API, it is a program.
    /// `course_names` are the names that the file will see in the course's own files.
    pub fn write(&self, api: Option<&Api>, course_names: &[String]) -> String {
        let variables = api.map(|api| self.variables(api, course_names)).unwrap_or_default();
        self.render(&variables).expect("the template is constant, and is tested")
    }

    fn variables(&self, api: &Api, course_names: &[String]) -> Variables {
        let mut entries = Vec::new();
        for (index, signature) in api.entries.iter().enumerate() {
            entries.push(Entry { stub: (self.stub)(api, index), hints: self.hints(signature) });
        }
        let is_needed = |shape: &&Shape| !course_names.iter().any(|name| name == shape.name);
        Variables {
            heads: entries.iter().map(|entry| entry.stub.head.as_str()).collect(),
            entries,
            class: api.class().map(|class| (self.class_name)(&class.name)),
            nodes: nodes::used_by(api).filter(is_needed).map(self.define_node).collect(),
            prints: api.entries.iter().any(|entry| entry.prints),
            raises: api.entries.iter().any(|entry| entry.raises),
        }
    }

    fn hints(&self, signature: &Signature) -> Vec<String> {
        let mut hints = Vec::new();
        if let Some(name) = &signature.modifies {
            hints.push(format!("Change {} in place.", (self.identifier)(name)));
        }
        if signature.prints {
            hints.push(format!("Print the answer with {}.", self.how_to_print));
        }
        if signature.raises {
            hints.push(format!("To signal an error, {}.", self.how_to_raise));
        }
        hints
    }

    fn render(&self, variables: &Variables) -> Result<String, minijinja::Error> {
        // With these settings, a line that holds only a `{% tag %}` leaves nothing in the output.
        let mut syntax = SyntaxConfig::builder();
        syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
        let mut environment = Environment::new();
        environment.set_syntax(syntax.build()?);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.render_str(self.template, Serde(variables))
    }
}

/// Adds an underscore to a name if it is one of `keywords`, which are separated by spaces.
pub(crate) fn avoid_keywords(name: &str, keywords: &str) -> String {
    if keywords.split_whitespace().any(|keyword| keyword == name) {
        return format!("{name}_");
    }
    name.to_owned()
}

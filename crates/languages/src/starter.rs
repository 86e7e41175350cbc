//! The file that a student starts from.
//!
//! A language lays its starters out in `starter.jinja`. Its `starter.rs` writes the parts that need
//! logic, such as the head of a function, and its `types.rs` spells the types.

use std::sync::{Arc, LazyLock};

use harness_base::parallel::Memo;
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
    /// Returns the source code that defines a node class, such as `ListNode` or `TreeNode`.
    pub(crate) define_node: fn(&Shape) -> String,
    /// Whether a file sees the classes of the files beside it without an import. If so, a starter
    /// must not define a node that the course's files define.
    pub(crate) shares_classes: bool,
    /// Makes a class's name from the name in the spec.
    pub(crate) class_name: fn(&str) -> String,
    /// Makes a parameter's name from the name in the spec.
    pub(crate) identifier: fn(&str) -> String,
    /// How to print, such as `printf`. It goes into the starter's hint "Print the answer with ...".
    pub(crate) how_to_print: &'static str,
    /// How to raise an error, such as "throw an exception". It goes into the starter's hint "To
    /// signal an error, ...".
    pub(crate) how_to_raise: &'static str,
    /// Adapts a file name without its extension to the language, as Java turns `queens` into
    /// `Queens`.
    pub(crate) file_stem: fn(&str) -> String,
    /// Edits a starter's text to suit its file's name. Java needs this, since a public class must
    /// be named after its file.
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
    /// The out-parameters through which a C function returns the lengths of its result, such as
    /// `returnSize`.
    pub outputs: Vec<String>,
    /// The body returns this value.
    pub result: Option<String>,
}

#[derive(Default, Serialize)]
struct Variables {
    /// The functions or methods that the student must write. It is empty for a whole program.
    entries: Vec<Entry>,
    /// The declarations of all the entries, joined into one string. The template searches it for
    /// type names to decide what the starter must import.
    heads: String,
    class: Option<String>,
    /// The source code of each node class, such as `ListNode`, that the starter must define.
    nodes: Vec<String>,
    prints: bool,
    raises: bool,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    stub: Stub,
    /// Instructions that the entry's declaration does not convey, such as "Change nums in place."
    hints: Vec<String>,
}

impl Starters {
    /// Returns starter code that builds without warnings but solves nothing. If `api` is `None`, it
    /// is a whole program. `course_names` are the names that the course's files define. A node
    /// class with one of those names is left out of the starter.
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
        // `grade` compares every submission with the starter, so each template is compiled once.
        static COMPILED: LazyLock<Memo<&str, Arc<Environment>>> = LazyLock::new(Memo::default);
        let environment = COMPILED.get_or_try(self.template, || self.compile().map(Arc::new))?;
        environment.get_template("starter")?.render(Serde(variables))
    }

    fn compile(&self) -> Result<Environment<'static>, minijinja::Error> {
        // With these settings, a line that holds only a `{% tag %}` leaves nothing in the output.
        let mut syntax = SyntaxConfig::builder();
        syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
        let mut environment = Environment::new();
        environment.set_syntax(syntax.build()?);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.add_template("starter", self.template)?;
        Ok(environment)
    }
}

/// Adds an underscore to a name if it is one of `keywords`, which are separated by spaces.
pub(crate) fn avoid_keywords(name: &str, keywords: &str) -> String {
    if keywords.split_whitespace().any(|keyword| keyword == name) {
        return format!("{name}_");
    }
    name.to_owned()
}

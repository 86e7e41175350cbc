//! The student's files as one list of tokens, with the functions and classes that they define.
//!
//! `reader.rs` makes this model, and each rule then reads it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use harness_base::source::SourceFile;
use harness_languages::SourceLine;
use harness_languages::rule_support::Constructs;

use super::bindings::Binding;
use super::overloads::{Arguments, Parameters};

/// A line that breaks a rule, and the message for it.
pub type Found = (SourceLine, String);

/// What is known about the exercise's own code, which helps to interpret the student's code.
#[derive(Default)]
pub struct Surroundings {
    /// The words in the code that calls the student's functions. `None` if the student's code is
    /// the main program.
    pub callers_words: Option<HashSet<String>>,
    /// The names that the course's files declare.
    pub course_names: HashSet<String>,
}

pub struct Code {
    pub(super) constructs: &'static Constructs,
    /// The tokens of all the files, without comments.
    pub(super) tokens: Vec<Token>,
    /// The functions that have a name.
    pub(super) functions: Vec<Function>,
    /// The names of the types and modules that the student declares.
    pub(super) own_scopes: HashSet<String>,
    /// The range of each import in `tokens`.
    pub(super) imports: Vec<Range<usize>>,
    /// The names that the student's classes extend or implement.
    pub(super) bases: HashSet<String>,
    pub(super) bindings: Vec<Binding>,
    pub(super) callers_words: Option<HashSet<String>>,
    pub(super) course_names: HashSet<String>,
    pub(super) files: Vec<SourceFile>,
    /// Maps each possible module name to the indices of its files. For example, `util/heap.py` is
    /// listed under both `util` and `heap`.
    pub(super) files_by_module: HashMap<String, Vec<usize>>,
}

pub(super) struct Token {
    pub text: String,
    pub kind: String,
    /// The kind of the node that holds the token.
    pub parent: String,
    pub within: Within,
    /// Whether the token is the name in a definition.
    pub defines: bool,
    /// If the token is the `(` of a call, these are the arguments that follow.
    pub arguments: Option<Arguments>,
    /// If the token is the `<` of type arguments, this tells whether a `(` follows them.
    pub leads_to_call: Option<bool>,
    /// The index of the token's file in `Code::files`.
    pub file: usize,
    pub line: usize,
}

/// What a token is inside.
#[derive(Clone, Copy, Default)]
pub(super) struct Within {
    /// The innermost named function, as an index of `Code::functions`.
    pub function: Option<usize>,
    pub parameters: bool,
    pub import: bool,
    /// Whether the token is in demo code: the student's own `main` or tests, which do not run when
    /// the exercise calls the student's functions.
    pub demo: bool,
}

pub(super) struct Function {
    /// The function's own name, and the name of the variable that it is assigned to.
    pub names: Vec<String>,
    /// The class that the function is a method of. It is the empty string for a member of an object
    /// that has no class, such as a JavaScript object literal.
    pub class: Option<Rc<str>>,
    /// Whether the function, if it is a method, is called on an object and not on its class.
    pub takes_object: bool,
    /// The parameters, or `None` if the function takes any number of arguments.
    pub parameters: Option<Parameters>,
    /// Whether the function has a branch, loop or closure, so that a call may skip some of its
    /// code.
    pub has_branch: bool,
    /// The function in which this one is defined.
    pub outer: Option<usize>,
    pub is_demo: bool,
    pub place: SourceLine,
}

impl Token {
    pub fn is_on_line_of(&self, other: &Self) -> bool {
        (self.file, self.line) == (other.file, other.line)
    }

    pub fn is_name(&self) -> bool {
        self.kind.ends_with("identifier")
            || ["this", "self", "super", "crate"].contains(&self.kind.as_str())
    }
}

impl Code {
    /// Whether the two differ only in comments and spacing.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let (own, others) = (self.tokens.iter(), other.tokens.iter());
        own.map(|token| &token.text).eq(others.map(|token| &token.text))
    }

    pub(super) fn place(&self, token: &Token) -> SourceLine {
        SourceLine::of(&self.files[token.file], token.line)
    }

    /// Whether a name means one of the student's types or modules, or one of their files or folders
    /// other than the file of the token `from`.
    pub(super) fn is_own_module(&self, name: &str, from: &Token) -> bool {
        let is_another_file = |files: &Vec<usize>| files.iter().any(|&file| file != from.file);
        self.own_scopes.contains(name)
            || self.files_by_module.get(name).is_some_and(is_another_file)
    }

    /// Returns the text of a token. It is empty for an index outside the list, so callers may look
    /// before the first token with `wrapping_sub`.
    pub(super) fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }
}

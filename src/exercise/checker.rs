//! How an answer is compared with the expected one.

use std::sync::Arc;

use super::kattis::Flags;
use super::spec::{self, Protocol};
use crate::language::Program;

#[derive(Clone, Debug, Default)]
pub struct Checker {
    pub method: Method,
    pub order: Order,
    /// The absolute or relative error allowed in a number.
    pub tolerance: Option<f64>,
    /// Blanks at a line's end, CRLF and the final newline count.
    pub strict: bool,
    /// The table that it was loaded from, for `pack` to write again.
    pub written: Option<toml::Table>,
}

#[derive(Clone, Debug, Default)]
pub enum Method {
    /// Equal values, or text with the same words.
    #[default]
    Equal,
    Exact,
    /// Without a size, it is the input.
    QueensBoard {
        size: Option<usize>,
    },
    /// The default output validator of problem packages.
    Kattis(Flags),
    Program(CheckerProgram),
}

#[derive(Clone, Debug)]
pub struct CheckerProgram {
    pub program: Arc<Program>,
    /// The main file's path in the exercise's folder.
    pub path: String,
    pub protocol: Protocol,
    pub args: Vec<String>,
}

/// Which lists of a value may be in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Fixed,
    OutermostFree,
    AllFree,
}

impl From<Method> for Arc<Checker> {
    fn from(method: Method) -> Self {
        Arc::new(Checker { method, ..Checker::default() })
    }
}

impl From<Option<spec::Unordered>> for Order {
    fn from(unordered: Option<spec::Unordered>) -> Self {
        match unordered {
            None | Some(spec::Unordered::Outermost(false)) => Order::Fixed,
            Some(spec::Unordered::Outermost(true)) => Order::OutermostFree,
            Some(spec::Unordered::Everywhere(_)) => Order::AllFree,
        }
    }
}

impl Checker {
    pub fn program(&self) -> Option<&CheckerProgram> {
        if let Method::Program(program) = &self.method { Some(program) } else { None }
    }
}

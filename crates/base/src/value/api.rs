//! The functions or the class that a submission must define, and the result of calling one.

use serde::Serialize;

use super::{Signature, Value};

/// Plain functions, or one class.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Api {
    /// There is at least one entry. For a class, the first is its constructor, which has the
    /// class's name, and the rest are its methods.
    pub entries: Vec<Signature>,
    pub is_class: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// An index into `Api::entries`.
    pub entry: usize,
    pub args: Vec<Value>,
}

/// The result of one call, as the driver reports it.
#[derive(Clone, Debug, PartialEq)]
pub enum CallResult {
    Returned {
        value: Value,
        /// The argument that `Signature::watched` names, as it is after the call.
        argument: Option<Value>,
    },
    /// The code raised an error on purpose.
    Raised(Raised),
    /// The submission does not define the entry, or defines it in a form that cannot be called.
    Missing(Missing),
}

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub struct Raised {
    /// The error's class and then the classes that it inherits from, without their package names.
    pub kinds: Vec<String>,
    pub message: String,
    /// The place where the error was raised, in the driver's own notation. This is empty if the
    /// language does not tell.
    pub at: String,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub struct Missing {
    /// The names that the submission does define, in the scope where the missing function was
    /// looked for.
    pub found: Vec<String>,
    /// If the submission has a function of the right name that cannot be called, this says why, and
    /// how to declare it.
    pub why: Option<String>,
}

impl Api {
    pub fn function(signature: Signature) -> Self {
        Self { entries: vec![signature], is_class: false }
    }

    /// Returns the function, if the API is exactly one plain function.
    pub fn sole(&self) -> Option<&Signature> {
        match self.entries.as_slice() {
            [function] if !self.is_class => Some(function),
            _ => None,
        }
    }

    /// Returns the constructor, if the API is a class. It has the class's name.
    pub fn class(&self) -> Option<&Signature> {
        if self.is_class { self.entries.first() } else { None }
    }

    /// Returns the plain functions or the class's methods, each with its index in `entries`.
    pub fn functions(&self) -> impl Iterator<Item = (usize, &Signature)> {
        self.entries.iter().enumerate().skip(usize::from(self.is_class))
    }
}

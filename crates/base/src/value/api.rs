//! What a submission must define for a driver to call, and what comes of a call.

use serde::Serialize;

use super::{Signature, Value};

/// Plain functions, or one class.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Api {
    /// Never empty. For a class, the first is its constructor, named after it, and the rest are
    /// its methods.
    pub entries: Vec<Signature>,
    pub is_class: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// An index into `Api::entries`.
    pub entry: usize,
    pub args: Vec<Value>,
}

/// What a driver says of one call.
#[derive(Clone, Debug, PartialEq)]
pub enum CallResult {
    Returned {
        value: Value,
        /// `Signature::watched`, after the call.
        argument: Option<Value>,
    },
    /// An error that the code signalled on purpose.
    Raised(Raised),
    /// The submission has no such entry, or none that can be called like this.
    Missing(Missing),
}

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub struct Raised {
    /// The error's class, then those that it inherits from, without their packages.
    pub kinds: Vec<String>,
    pub message: String,
    /// Where it was raised, in the driver's own spelling. Empty if the language does not tell.
    pub at: String,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub struct Missing {
    /// The names that the submission does define in that place.
    pub found: Vec<String>,
    /// Why one of the right name cannot be called, and how it should be declared.
    pub why: Option<String>,
}

impl Api {
    pub fn function(signature: Signature) -> Self {
        Self { entries: vec![signature], is_class: false }
    }

    /// The function, if it is all that there is.
    pub fn sole(&self) -> Option<&Signature> {
        self.entries.first().filter(|_| !self.is_class && self.entries.len() == 1)
    }

    /// The constructor, which bears the class's name.
    pub fn class(&self) -> Option<&Signature> {
        self.entries.first().filter(|_| self.is_class)
    }

    /// The plain functions, or the class's methods, each with its index in `entries`.
    pub fn functions(&self) -> impl Iterator<Item = (usize, &Signature)> {
        self.entries.iter().enumerate().skip(usize::from(self.is_class))
    }
}

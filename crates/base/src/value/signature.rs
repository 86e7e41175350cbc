//! A function's name, parameters and result.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Param, Type, Value};
use crate::text;

/// The function that a submission must define.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    /// The function's name. Letter case and underscores are ignored when it is looked for.
    pub name: String,
    /// Other names that are accepted.
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub params: Vec<Param>,
    /// The type of the result, written as for a parameter. Without it, the function returns
    /// nothing.
    #[serde(default)]
    #[schemars(with = "String")]
    pub returns: Type,
    /// The name of a parameter that the function changes in place. Its value after the call is the
    /// answer.
    pub modifies: Option<String>,
    /// Whether the answer is the text that the function prints.
    #[serde(default)]
    pub prints: bool,
    /// Whether the function signals an error for some arguments. A call marked `raises` implies
    /// this.
    #[serde(default)]
    pub raises: bool,
}

impl Signature {
    /// Makes the signature of a function whose only answer is its result.
    pub fn new(name: &str, params: Vec<Param>, returns: Type) -> Self {
        let (name, aliases) = (name.to_owned(), Vec::new());
        Self { name, aliases, params, returns, modifies: None, prints: false, raises: false }
    }

    /// Ranks a name that was found in a submission, or returns `None` if it does not match. Lower
    /// is better. An exact name or alias beats one that differs in letter case or underscores.
    pub fn rank(&self, found: &str) -> Option<usize> {
        let fold = |name: &str| name.replace('_', "").to_lowercase();
        let loose = || self.names().position(|name| fold(name) == fold(found));
        self.names()
            .position(|name| name == found)
            .or_else(|| Some(self.names().count() + loose()?))
    }

    /// Checks a signature that an instructor wrote. The error says what is wrong with it.
    pub fn check(&self) -> Result<(), String> {
        let param_names = || self.params.iter().map(|param| param.name.as_str());
        let is_identifier = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if let Some(name) = self.names().chain(param_names()).find(|name| !is_identifier(name)) {
            return Err(format!(
                "`{name}` cannot be a name; use a letter, then letters, digits and underscores"
            ));
        }
        if let Some(name) =
            param_names().find(|name| param_names().filter(|other| other == name).count() > 1)
        {
            return Err(format!("two parameters are named `{name}`; rename one"));
        }
        self.params.iter().try_for_each(Param::check_bounds)?;
        self.check_modifies()
    }

    fn check_modifies(&self) -> Result<(), String> {
        let Some(name) = &self.modifies else { return Ok(()) };
        if self.modified().is_none() {
            let mutable = self.params.iter().filter(|param| param.kind.is_mutable());
            let names = || mutable.clone().map(|param| param.name.as_str());
            let advice = match text::nearest(name, names()).or(names().next()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "it needs a parameter that is a list, a map or a node".to_owned(),
            };
            return Err(format!("`modifies` names `{name}`, which is no parameter; {advice}"));
        }
        Ok(())
    }

    /// Fails if `modifies` names a parameter, such as an int or a string, that a function cannot
    /// change in place in every language.
    pub fn check_mutable(&self) -> Result<(), String> {
        match self.modified().map(|index| &self.params[index]) {
            Some(Param { name, kind, .. }) if !kind.is_mutable() => Err(format!(
                "`modifies` names `{name}`, but not every language can change a value of type {kind} in place; use a list, a map or a node, return the new value, or accept only C and C++"
            )),
            _ => Ok(()),
        }
    }

    /// Returns the index of the parameter that `modifies` names.
    pub fn modified(&self) -> Option<usize> {
        self.params.iter().position(|param| Some(&param.name) == self.modifies.as_ref())
    }

    /// Returns the index of the argument whose value a driver reports after the call. It is the
    /// parameter that `modifies` names. Without `modifies`, it is the first mutable parameter of
    /// the result's type, since a student might change that in place instead of returning the
    /// answer.
    pub fn watched(&self) -> Option<usize> {
        let is_alike = |param: &Param| param.kind.is_mutable() && param.kind == self.returns;
        self.modified().or_else(|| self.params.iter().position(is_alike))
    }

    /// Returns the types of the parts of a call's answer: the result if there is one, and then the
    /// modified argument if there is one.
    pub fn answer_types(&self) -> Vec<&Type> {
        let returned = Some(&self.returns).filter(|kind| **kind != Type::Nothing);
        returned.into_iter().chain(self.modified().map(|index| &self.params[index].kind)).collect()
    }

    /// Whether a call has no answer to check: the function returns nothing, modifies no argument,
    /// and its printed text is not judged.
    pub fn has_no_answer(&self) -> bool {
        !self.prints && self.answer_types().is_empty()
    }

    /// Converts `value` to the type of a call's answer. The error says why it cannot be an answer.
    pub fn check_answer(&self, value: Value) -> Result<Value, String> {
        let check = |kind: &Type, value| Param::unbounded("the answer", kind.clone()).check(value);
        match (self.answer_types().as_slice(), value) {
            (_, text @ Value::Text(_)) if self.prints => Ok(text),
            _ if self.prints => {
                Err(format!("the answer of {} is the text that it prints", self.name))
            }
            ([], Value::Null) => Ok(Value::Null),
            ([], _) => Err(format!(
                "{} returns nothing; remove the answer, or give it `returns`",
                self.name
            )),
            ([kind], value) => check(kind, value),
            (kinds, Value::List(pair)) if pair.len() == kinds.len() => {
                let checked = kinds.iter().zip(pair).map(|(kind, value)| check(kind, value));
                checked.collect::<Result<_, _>>().map(Value::List)
            }
            _ => Err(format!("the answer of {} is the pair [returned, argument]", self.name)),
        }
    }

    /// Returns the name, and then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let params: Vec<_> =
            self.params.iter().map(|p| format!("{}: {}", p.name, p.kind)).collect();
        write!(f, "{}({})", self.name, params.join(", "))?;
        if self.returns == Type::Nothing { Ok(()) } else { write!(f, " -> {}", self.returns) }
    }
}

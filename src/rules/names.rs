//! Finds where the code calls a name, or passes it on as a value.

use std::collections::{HashMap, HashSet};

use super::code::{Code, Function, Token};
use super::overloads::Arguments;

pub struct Names<'a> {
    code: &'a Code,
    functions: HashMap<&'a str, Vec<usize>>,
    variables: HashSet<&'a str>,
    /// The parameters, each with its function.
    parameters: HashSet<(Option<usize>, &'a str)>,
    /// The names that appear anywhere other than in their definition.
    mentioned: HashSet<&'a str>,
    /// The original name of each name that is imported with `as`.
    aliases: HashMap<&'a str, &'a str>,
    /// How many of a function's parameters have defaults, in any of its declarations.
    defaults: HashMap<&'a str, usize>,
}

pub struct Use<'a> {
    pub index: usize,
    pub token: &'a Token,
    /// The parts of the name, such as `Arrays` and `sort`.
    pub path: Vec<&'a str>,
    pub receiver: Receiver,
    pub use_kind: UseKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UseKind {
    /// The name is called. The arguments are given if the syntax shows them.
    Called(Option<Arguments>),
    /// The name is passed on, as `abs` is in `map(abs, numbers)`.
    PassedAsValue,
    /// The name is a type, as `set` is in `set<int> seen`.
    AsType,
}

/// What stands before the last part of a name, as `Arrays` does in `Arrays.sort`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Receiver {
    None,
    /// `self`, or a class or module of the student's.
    Own,
    /// A name that the student never declared, such as `Arrays`.
    Library,
    Object,
}

impl<'a> Names<'a> {
    pub fn of(code: &'a Code) -> Self {
        let mut names = Self {
            code,
            functions: HashMap::new(),
            variables: HashSet::new(),
            parameters: HashSet::new(),
            mentioned: code.callers_words.iter().flatten().map(String::as_str).collect(),
            aliases: HashMap::new(),
            defaults: HashMap::new(),
        };
        for (index, function) in code.functions.iter().enumerate() {
            for name in &function.names {
                names.functions.entry(name).or_default().push(index);
            }
        }
        let (mut declared, mut defaults) = ("", 0);
        for (index, token) in code.tokens.iter().enumerate() {
            if token.text == "(" && token.parent == "parameter_list" {
                (declared, defaults) = (code.text(index.wrapping_sub(1)), 0);
            } else if token.text == "=" && token.parent == "optional_parameter_declaration" {
                defaults += 1;
                names.defaults.insert(declared, defaults);
            } else if token.text == "as" && token.within.import {
                names.aliases.insert(code.text(index + 1), code.text(index.wrapping_sub(1)));
            } else if token.is_name() && !token.defines && !token.within.import {
                names.add(index, token);
            }
        }
        names
    }

    fn add(&mut self, index: usize, token: &'a Token) {
        self.mentioned.insert(&token.text);
        let is_part = self.is_separator(index.wrapping_sub(1)) || self.is_separator(index + 1);
        if !is_part && token.kind != "type_identifier" && self.use_kind(index, index).is_none() {
            self.variables.insert(&token.text);
            if token.within.parameters {
                self.parameters.insert((token.within.function, &token.text));
            }
        }
    }

    pub fn is_separator(&self, index: usize) -> bool {
        self.code.constructs.name_separators.contains(&self.code.text(index))
    }

    /// Returns how the name in the tokens from `start` to `end` is used, if it is used.
    fn use_kind(&self, start: usize, end: usize) -> Option<UseKind> {
        let (code, token) = (self.code, &self.code.tokens[end]);
        let next = code.tokens.get(end + 1);
        let after_colons = end + 1 + usize::from(code.text(end + 1) == "::");
        if let Some(leads_to_call) = code.tokens.get(after_colons).and_then(|it| it.leads_to_call) {
            return Some(if leads_to_call { UseKind::Called(None) } else { UseKind::AsType });
        }
        // In a language without semicolons, a `(` after a name may start the next statement instead
        // of a call.
        let opens_call = |next: &&Token| {
            next.text == "("
                && !["tuple", "tuple_pattern", "parenthesized_expression"]
                    .contains(&next.parent.as_str())
        };
        if let Some(bracket) = next.filter(opens_call) {
            if code.constructs.declarations.contains(&token.parent.as_str()) {
                return None;
            }
            return Some(UseKind::Called(bracket.arguments));
        }
        if code.text(end + 1) == "!" && ["(", "[", "{"].contains(&code.text(end + 2)) {
            return Some(UseKind::Called(None));
        }
        let before = code.tokens.get(start.wrapping_sub(1))?;
        let is_last = [",", ")", ";"].contains(&code.text(end + 1))
            || next.is_none_or(|next| !next.is_on_line_of(token) && !self.is_separator(end + 1));
        let is_given =
            before.text == "=" || ["argument_list", "arguments"].contains(&before.parent.as_str());
        let is_method_reference = token.parent == "method_reference" && start < end;
        if (is_given && is_last) || is_method_reference {
            Some(UseKind::PassedAsValue)
        } else {
            None
        }
    }

    /// Returns the uses in the order of the text, except those in demo code.
    pub fn uses(&self) -> impl Iterator<Item = Use<'a>> + '_ {
        let counts = |token: &Token| {
            token.is_name() && !token.defines && !token.within.import && !token.within.demo
        };
        let tokens = self.code.tokens.iter().enumerate();
        tokens
            .filter(move |(_, token)| counts(token))
            .filter_map(|(index, token)| self.use_at(index, token))
    }

    fn use_at(&self, index: usize, token: &'a Token) -> Option<Use<'a>> {
        let code = self.code;
        if self.is_separator(index + 1) && code.text(index + 2) != "<" {
            return None;
        }
        let mut start = index;
        while start >= 2 && self.is_separator(start - 1) && code.tokens[start - 2].is_name() {
            start -= 2;
        }
        let use_kind = self.use_kind(start, index)?;
        let mut path: Vec<_> = (start..=index).step_by(2).map(|at| code.text(at)).collect();
        path[0] = self.aliases.get(path[0]).copied().unwrap_or(path[0]);
        let is_own = |name: &str| {
            code.constructs.self_words.contains(&name) || code.is_own_module(name, token)
        };
        let follows_value =
            self.is_separator(start.wrapping_sub(1)) && code.text(start - 1) != "::";
        let receiver = match path.as_slice() {
            _ if follows_value && code.text(start.wrapping_sub(4)) == "super" => Receiver::Library,
            _ if follows_value => Receiver::Object,
            [_] => Receiver::None,
            [.., holder, _] if code.constructs.self_words.contains(holder) => Receiver::Own,
            [first, ..] if self.variables.contains(first) => Receiver::Object,
            [.., holder, _] if is_own(holder) => Receiver::Own,
            [first, ..] if is_own(first) => Receiver::Object,
            _ => Receiver::Library,
        };
        // A variable or a field that is passed on is only a value, and not a function.
        let is_value = match receiver {
            Receiver::None => self.variables.contains(path[0]),
            Receiver::Object => token.parent != "method_reference",
            Receiver::Own => code.constructs.has_overloads && token.parent != "method_reference",
            Receiver::Library => false,
        };
        if use_kind == UseKind::PassedAsValue && is_value {
            return None;
        }
        Some(Use { index, token, path, receiver, use_kind })
    }

    pub fn defaults_of(&self, function: &str) -> usize {
        self.defaults.get(function).copied().unwrap_or(0)
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.variables.contains(name)
    }

    pub fn has_parameter(&self, function: Option<usize>, name: &str) -> bool {
        self.parameters.contains(&(function, name))
    }

    pub fn named(&self, name: &str) -> &[usize] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether a function is an instance method that the code might call on an object. That is so
    /// if its class is mentioned outside its definition, or if it belongs to an object literal.
    pub fn is_on_own_objects(&self, function: &Function) -> bool {
        let is_in_use = |class: &str| class.is_empty() || self.mentioned.contains(class);
        function.takes_object && function.class.as_deref().is_some_and(is_in_use)
    }

    /// Whether the name that is used is a parameter of the function around it.
    pub fn is_parameter(&self, used: &Use) -> bool {
        used.receiver == Receiver::None
            && self.has_parameter(used.token.within.function, used.path[0])
    }
}

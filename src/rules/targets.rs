//! Which of the student's own functions a call can mean.

use std::collections::HashMap;

use super::code::{Code, Function};
use super::holders::{self, Holder, Holders};
use super::names::{Names, Receiver, Use, UseKind};
use super::overloads::Arguments;

/// Many calls may mean the same many functions. Each such list is made once and then known by its
/// number, so that the work grows with the sum of calls and functions, and not their product.
pub struct Targets<'a> {
    code: &'a Code,
    names: &'a Names<'a>,
    holders: Holders<'a>,
    /// The functions of each name and class.
    in_class: HashMap<(&'a str, Option<&'a str>), Vec<usize>>,
    numbers: HashMap<CallKey<'a>, usize>,
    pub lists: Vec<Vec<usize>>,
}

/// All that decides which functions a call can mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CallKey<'a> {
    name: &'a str,
    scope: SearchScope<'a>,
    receiver: Receiver,
    arguments: Option<Arguments>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SearchScope<'a> {
    /// In this class, or else in none.
    Class(Option<&'a str>),
    Anywhere,
}

impl<'a> Targets<'a> {
    pub fn of(code: &'a Code, names: &'a Names<'a>) -> Self {
        let mut in_class = HashMap::<_, Vec<_>>::new();
        for (index, function) in code.functions.iter().enumerate() {
            for name in &function.names {
                in_class.entry((name.as_str(), function.class.as_deref())).or_default().push(index);
            }
        }
        let holders = holders::of(code);
        Self { code, names, holders, in_class, numbers: HashMap::new(), lists: Vec::new() }
    }

    /// The number of a list in `lists`. None if it can mean no function of the student's.
    pub fn find(&mut self, used: &Use<'a>) -> Option<usize> {
        let code = self.code;
        let nearest = match (used.receiver, self.holder(used)) {
            (Receiver::Library, _) | (Receiver::Object, Holder::Container) => return None,
            (Receiver::Object, Holder::Own(class)) => SearchScope::Class(Some(class)),
            (Receiver::Object, Holder::Unknown) => SearchScope::Anywhere,
            (Receiver::None | Receiver::Own, _) => {
                let written = used.path.iter().rev().nth(1).filter(|it| code.scopes.contains(**it));
                let around = used.token.within.function.map(|index| &code.functions[index]);
                SearchScope::Class(written.copied().or(around.and_then(|it| it.class.as_deref())))
            }
        };
        let arguments = match used.use_kind {
            UseKind::Called(arguments) if code.constructs.has_overloads => arguments,
            _ => None,
        };
        let (name, receiver) = (used.path[used.path.len() - 1], used.receiver);
        for scope in [nearest, SearchScope::Anywhere] {
            let number = self.number(CallKey { name, scope, receiver, arguments });
            if self.would_never_end(used, &self.lists[number]) {
                return None;
            }
            if !self.lists[number].is_empty() {
                return Some(number);
            }
        }
        None
    }

    fn holder(&self, used: &Use<'a>) -> Holder<'a> {
        let code = self.code;
        let [.., name, _] = used.path[..] else { return Holder::Unknown };
        let function = used.token.within.function;
        let is_field = self.names.joins(used.index.wrapping_sub(3));
        let as_field = self.holders.get(&(None, name));
        let found = match self.holders.get(&(function, name)) {
            _ if is_field => as_field,
            // Where methods are called by their bare names, so are fields.
            None if code.constructs.has_overloads && !self.names.has_parameter(function, name) => {
                as_field
            }
            as_variable => as_variable,
        };
        found.copied().unwrap_or(Holder::Unknown)
    }

    /// A function without any branch cannot call itself and end. So where the call may be to a
    /// namesake that we cannot see, it is.
    fn would_never_end(&self, used: &Use, list: &[usize]) -> bool {
        let Some(caller) = used.token.within.function else { return false };
        let may_be_namesake = used.receiver == Receiver::Object
            || (used.receiver == Receiver::None && self.code.constructs.open_namespace.is_some());
        may_be_namesake
            && matches!(used.use_kind, UseKind::Called(Some(_)))
            && list == [caller]
            && !self.code.functions[caller].has_branch
    }

    fn number(&mut self, key: CallKey<'a>) -> usize {
        if let Some(&number) = self.numbers.get(&key) {
            return number;
        }
        let candidates = match key.scope {
            SearchScope::Class(class) => {
                self.in_class.get(&(key.name, class)).map_or(&[][..], Vec::as_slice)
            }
            SearchScope::Anywhere => self.names.named(key.name),
        };
        let fits = |&index: &usize| self.fits(&self.code.functions[index], &key);
        let list = candidates.iter().copied().filter(fits).collect();
        self.lists.push(list);
        self.numbers.insert(key, self.lists.len() - 1);
        self.lists.len() - 1
    }

    fn fits(&self, function: &Function, key: &CallKey) -> bool {
        if let (Some(arguments), Some(parameters)) = (&key.arguments, &function.parameters)
            && !parameters.take(arguments, self.names.defaults_of(key.name))
        {
            return false;
        }
        match key.receiver {
            Receiver::None => function.class.is_none() || self.code.constructs.has_overloads,
            Receiver::Own => true,
            Receiver::Library => false,
            Receiver::Object => self.names.is_on_own_objects(function),
        }
    }
}

//! Works out which of the student's own functions a call can mean.

use std::collections::HashMap;

use super::code::{Code, Function};
use super::names::{Names, Receiver, Use, UseKind};
use super::overloads::Arguments;
use super::variables::{self, Content, Contents};

/// Resolves calls to lists of the student's functions. Many calls can have the same long list of
/// candidates, so each list is built once and then referred to by its index. The work then grows
/// with the number of calls plus functions, not with their product.
pub struct Targets<'a> {
    code: &'a Code,
    names: &'a Names<'a>,
    contents: Contents<'a>,
    /// The functions, by their name and class.
    in_class: HashMap<(&'a str, Option<&'a str>), Vec<usize>>,
    list_indices: HashMap<CallKey<'a>, usize>,
    pub lists: Vec<Vec<usize>>,
}

/// Everything that decides which functions a call can mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CallKey<'a> {
    name: &'a str,
    scope: SearchScope<'a>,
    receiver: Receiver,
    arguments: Option<Arguments>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SearchScope<'a> {
    /// Only the methods of this class count. With no class, only free functions count.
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
        let contents = variables::contents(code);
        Self { code, names, contents, in_class, list_indices: HashMap::new(), lists: Vec::new() }
    }

    /// Returns the index in `lists` of the functions that a use can mean, unless there are none.
    pub fn find(&mut self, used: &Use<'a>) -> Option<usize> {
        let code = self.code;
        let nearest = match (used.receiver, self.content(used)) {
            (Receiver::Library, _) | (Receiver::Object, Content::Container) => return None,
            (Receiver::Object, Content::Own(class)) => SearchScope::Class(Some(class)),
            (Receiver::Object, Content::Unknown) => SearchScope::Anywhere,
            (Receiver::None | Receiver::Own, _) => {
                let written =
                    used.path.iter().rev().nth(1).filter(|it| code.own_scopes.contains(**it));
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
            let list_index = self.list_for(CallKey { name, scope, receiver, arguments });
            if self.would_never_end(used, &self.lists[list_index]) {
                return None;
            }
            if !self.lists[list_index].is_empty() {
                return Some(list_index);
            }
        }
        None
    }

    fn content(&self, used: &Use<'a>) -> Content<'a> {
        let code = self.code;
        let [.., name, _] = used.path[..] else { return Content::Unknown };
        let function = used.token.within.function;
        let is_field = self.names.is_separator(used.index.wrapping_sub(3));
        let as_field = self.contents.get(&(None, name));
        let found = match self.contents.get(&(function, name)) {
            _ if is_field => as_field,
            // In Java and C++, the languages with overloads, a bare name can be a field without
            // `this`.
            None if code.constructs.has_overloads && !self.names.has_parameter(function, name) => {
                as_field
            }
            as_variable => as_variable,
        };
        found.copied().unwrap_or(Content::Unknown)
    }

    /// Whether a call that looks recursive probably means a library function of the same name. That
    /// is assumed if the caller has no branch, since real recursion would then never end. An
    /// example is a `pop` method whose whole body is `return self.items.pop()`.
    fn would_never_end(&self, used: &Use, list: &[usize]) -> bool {
        let Some(caller) = used.token.within.function else { return false };
        let may_be_namesake = used.receiver == Receiver::Object
            || (used.receiver == Receiver::None && self.code.constructs.open_namespace.is_some());
        may_be_namesake
            && matches!(used.use_kind, UseKind::Called(Some(_)))
            && list == [caller]
            && !self.code.functions[caller].has_branch
    }

    fn list_for(&mut self, key: CallKey<'a>) -> usize {
        if let Some(&list_index) = self.list_indices.get(&key) {
            return list_index;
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
        self.list_indices.insert(key, self.lists.len() - 1);
        self.lists.len() - 1
    }

    fn fits(&self, function: &Function, key: &CallKey) -> bool {
        if let (Some(arguments), Some(parameters)) = (&key.arguments, &function.parameters)
            && !parameters.accept(arguments, self.names.defaults_of(key.name))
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

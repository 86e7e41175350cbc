//! Checks whether a call's arguments fit one of the student's functions, in a language with
//! overloads.
//!
//! In C++ the library's `sort(first, last)` may stand beside the student's `sort(numbers, count)`.
//! Both take two arguments, but a call with iterators must mean the library's, since an iterator
//! cannot be passed as a container or a number.

use harness_languages::syntax;
use tree_sitter::Node;

use super::bindings;

/// Only this many of the first arguments and parameters are compared.
const COMPARED: usize = 4;
const ITERATOR_MAKERS: [&str; 6] = ["begin", "end", "cbegin", "cend", "rbegin", "rend"];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Arguments {
    pub count: usize,
    forms: [Argument; COMPARED],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Argument {
    /// An iterator, such as `xs.begin()` or `begin(xs) + 1`.
    Iterator,
    /// A sum such as `a + n` in `f(a, a + n)`. It is a pointer if the first argument is one.
    FirstPlusOffset,
    #[default]
    Other,
}

pub struct Parameters {
    count: usize,
    forms: [Parameter; COMPARED],
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Parameter {
    Pointer,
    NumberOrContainer,
    #[default]
    Other,
}

impl Arguments {
    pub fn of(list: Node, text: &str) -> Self {
        let items = syntax::children(list);
        let mut forms = [Argument::Other; COMPARED];
        for (form, item) in forms.iter_mut().zip(&items) {
            let mut start = *item;
            while matches!(syntax::field(start, "operator", text), Some("+" | "-"))
                && let Some(left) = start.child_by_field_name("left")
            {
                start = left;
            }
            let called = syntax::field(start, "function", text).unwrap_or_default();
            if called.rsplit(['.', '>', ':']).next().is_some_and(|it| ITERATOR_MAKERS.contains(&it))
            {
                *form = Argument::Iterator;
            } else if start != *item
                && syntax::text_of(start, text) == syntax::text_of(items[0], text)
            {
                *form = Argument::FirstPlusOffset;
            }
        }
        Self { count: items.len(), forms }
    }
}

impl Parameters {
    /// Returns `None` if the function takes any number of arguments.
    pub fn of(list: Node, text: &str) -> Option<Self> {
        if syntax::text_of(list, text).contains("...") {
            return None;
        }
        let mut items = syntax::children(list);
        items.retain(|item| syntax::text_of(*item, text) != "void");
        let mut forms = [Parameter::Other; COMPARED];
        for (form, item) in forms.iter_mut().zip(&items) {
            let Some(written_type) = item.child_by_field_name("type") else { continue };
            let declarator = syntax::field(*item, "declarator", text).unwrap_or_default();
            let name = syntax::text_of(written_type, text);
            if declarator.contains(['*', '[']) {
                *form = Parameter::Pointer;
            } else if ["primitive_type", "sized_type_specifier"].contains(&written_type.kind())
                || (bindings::is_container(bindings::head_of_type(name))
                    && !name.contains("iterator"))
            {
                *form = Parameter::NumberOrContainer;
            }
        }
        Some(Self { count: items.len(), forms })
    }

    /// Whether a call with these arguments could compile. `defaults` parameters may be left out.
    pub fn accept(&self, arguments: &Arguments, defaults: usize) -> bool {
        let is_position = |argument: &Argument| match argument {
            Argument::Iterator => true,
            Argument::FirstPlusOffset => self.forms[0] == Parameter::Pointer,
            Argument::Other => false,
        };
        let clashes = |(parameter, argument): (&Parameter, &Argument)| {
            *parameter == Parameter::NumberOrContainer && is_position(argument)
        };
        (self.count.saturating_sub(defaults)..=self.count).contains(&arguments.count)
            && !self.forms.iter().zip(&arguments.forms).any(clashes)
    }
}

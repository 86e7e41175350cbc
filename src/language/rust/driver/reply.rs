//! Writing whatever the function returned.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::{Debug, Display};
use std::rc::Rc;

pub struct Reply {
    pub(crate) text: String,
    /// For each unfinished list: where its line goes, and its length so far.
    open_lists: Vec<(usize, usize)>,
    char_depth: usize,
    string_depth: usize,
}

impl Reply {
    pub(crate) fn new(depth: usize, scalar: &str) -> Self {
        Self {
            text: String::new(),
            open_lists: Vec::new(),
            char_depth: if scalar == "char" { depth } else { usize::MAX },
            string_depth: if scalar == "string" { depth } else { usize::MAX },
        }
    }

    fn count_item(&mut self) {
        if let [.., (_, length)] = &mut self.open_lists[..] {
            *length += 1;
        }
    }

    fn line(&mut self, tag: char, body: &dyn Display) {
        self.count_item();
        let _ = std::fmt::write(&mut self.text, format_args!("{tag}{body}\n"));
    }

    fn text(&mut self, tag: char, text: &str) {
        self.line(tag, &text.len());
        self.text.push_str(text);
        self.text.push('\n');
    }

    fn other(&mut self, words: &str) {
        self.text('o', words);
    }

    fn open(&mut self) {
        self.count_item();
        self.open_lists.push((self.text.len(), 0));
    }

    /// `of_characters` says that the items were `char` or `u8`, which can spell a string.
    fn close(&mut self, of_characters: bool) {
        let (start, length) = self.open_lists.pop().unwrap_or_default();
        let mut line = format!("l{length}\n");
        if of_characters && self.open_lists.len() == self.string_depth {
            let items = self.text.split_off(start);
            let mut bytes = Vec::new();
            for digits in items.split_terminator('\n') {
                bytes.push(digits[1..].parse().unwrap_or_default());
            }
            let text = String::from_utf8_lossy(&bytes);
            line = format!("s{}\n{text}\n", text.len());
        }
        self.text.insert_str(start, &line);
    }

    /// Inside a list where a string is expected, characters are written as bytes for `close`.
    fn is_in_string(&self) -> bool {
        self.open_lists.len().checked_sub(1) == Some(self.string_depth)
    }

    fn items<T: Value>(&mut self, items: impl IntoIterator<Item = T>) {
        self.open();
        for item in items {
            item.send(self);
        }
        self.close(T::IS_CHARACTER);
    }
}

pub trait Value {
    const IS_CHARACTER: bool = false;
    fn send(&self, reply: &mut Reply);
}

/// Each line gives the generics, the type, and how a value of it is sent.
macro_rules! values {
    (|$value:ident, $reply:ident| $([$($generics:tt)*] $kind:ty => $send:expr;)*) => {$(
        impl<$($generics)*> Value for $kind {
            #[allow(unused_variables)]
            fn send(&self, $reply: &mut Reply) {
                let $value = self;
                $send
            }
        }
    )*};
}
values! { |value, reply|
    [] f32 => f64::from(*value).send(reply);
    [] f64 => reply.line('d', &format_args!("{value:e}"));
    [] bool => reply.line('b', &u8::from(*value));
    [] str => reply.text('s', value);
    [] String => reply.text('s', value);
    [] () => reply.other("nothing (the function has no return type)");
    [T: Value] [T] => reply.items(value);
    [T: Value] Vec<T> => reply.items(value.as_slice());
    [T: Value, const N: usize] [T; N] => reply.items(value.as_slice());
    [T: Value] VecDeque<T> => reply.items(value);
    [T: Value] LinkedList<T> => reply.items(value);
    [T: Value] BinaryHeap<T> => reply.items(value);
    [T: Value] BTreeSet<T> => reply.items(value);
    // The order of a HashSet changes from run to run, and a verdict must not.
    [T: Value + Ord, S] HashSet<T, S> => reply.items(value.iter().collect::<BTreeSet<_>>());
    [K, V, S] HashMap<K, V, S> => reply.other("a HashMap");
    [K, V] BTreeMap<K, V> => reply.other("a BTreeMap");
    [T: Value + ?Sized] Box<T> => T::send(value, reply);
    [T: Value + ?Sized] Rc<T> => T::send(value, reply);
    [T: Value + ?Sized] &mut T => T::send(value, reply);
    [T: Value + ToOwned + ?Sized] Cow<'_, T> => T::send(value, reply);
    [T: Value] Option<T> => match value {
        Some(value) => value.send(reply),
        None => reply.other("None"),
    };
    [T: Value, E: Debug] Result<T, E> => match value {
        Ok(value) => value.send(reply),
        Err(error) => reply.other(&format!("Err({error:?})")),
    };
}

macro_rules! integer_values {
    ($($kind:ty)*) => { values! { |value, reply| $([] $kind => reply.line('i', value);)* } };
}
integer_values!(i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize);

impl<T: Value + ?Sized> Value for &T {
    const IS_CHARACTER: bool = T::IS_CHARACTER;

    fn send(&self, reply: &mut Reply) {
        T::send(self, reply);
    }
}

impl Value for u8 {
    const IS_CHARACTER: bool = true;

    fn send(&self, reply: &mut Reply) {
        if reply.open_lists.len() == reply.char_depth {
            char::from(*self).send(reply);
        } else {
            reply.line('i', self);
        }
    }
}

impl Value for char {
    const IS_CHARACTER: bool = true;

    fn send(&self, reply: &mut Reply) {
        let mut buffer = [0; 4];
        let text = self.encode_utf8(&mut buffer);
        if !reply.is_in_string() {
            return reply.text('s', text);
        }
        for byte in text.as_bytes() {
            byte.send(reply);
        }
    }
}

macro_rules! tuple_values {
    ($($($item:ident $index:tt)*;)*) => {$(
        impl<$($item: Value),*> Value for ($($item,)*) {
            fn send(&self, reply: &mut Reply) {
                reply.open();
                $(self.$index.send(reply);)*
                reply.close(false);
            }
        }
    )*};
}
tuple_values!(A 0 B 1; A 0 B 1 C 2; A 0 B 1 C 2 D 3;);

/// What a function returned. On `&mut &mut &mut Returned`, method lookup tries the three traits
/// below in turn and takes the first that applies, so any type at all can be sent.
pub struct Returned<T>(std::mem::ManuallyDrop<Option<T>>);

impl<T> Returned<T> {
    /// The process is about to end, so no code to drop the value is compiled.
    pub fn new(value: T) -> Self {
        Self(std::mem::ManuallyDrop::new(Some(value)))
    }
}

pub trait SendValue {
    fn harness_send(&mut self, reply: &mut Reply);
}

impl<T: Value> SendValue for &mut &mut Returned<T> {
    fn harness_send(&mut self, reply: &mut Reply) {
        self.0.send(reply);
    }
}

pub trait SendItems {
    fn harness_send(&mut self, reply: &mut Reply);
}

impl<T: IntoIterator> SendItems for &mut Returned<T>
where
    T::Item: Value,
{
    fn harness_send(&mut self, reply: &mut Reply) {
        reply.items(self.0.take().into_iter().flatten());
    }
}

pub trait SendName {
    fn harness_send(&mut self, reply: &mut Reply);
}

impl<T> SendName for Returned<T> {
    fn harness_send(&mut self, reply: &mut Reply) {
        reply.other(&format!("a value of type {}", short_name(std::any::type_name::<T>())));
    }
}

/// `Vec<Board>`, of `alloc::vec::Vec<submission::Board>`.
fn short_name(full: &str) -> String {
    let mut short = String::new();
    for part in full.split("::") {
        short.truncate(short.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len());
        short.push_str(part);
    }
    short
}

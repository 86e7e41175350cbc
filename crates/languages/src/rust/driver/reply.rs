//! Writes whatever the function returned.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::{Debug, Write};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use crate::panics::Raised;
use crate::output::{self, Stopwatch};
use crate::{Code, Descriptor};

/// The type code used for the items of a list, if the exercise did not expect a list there.
const STRAY: Code = b"*";

/// Builds the line for one call. The exercise's type tells a `u8` that is a number from one that is
/// a character, and a list of characters from a string.
#[derive(Default)]
pub struct Reply {
    pub(crate) text: String,
    /// The value that is being written should have this type.
    kind: Code,
    may_raise: bool,
    is_watching: bool,
    raised: Option<Raised>,
    /// If a list of `char` or `u8` is being written as a string, this is the string so far.
    spelling: Option<Vec<u8>>,
    watch: Stopwatch,
}

impl Reply {
    pub(crate) fn open(&mut self, entry: Descriptor) {
        (self.kind, self.may_raise) = (entry.result, entry.raises);
        self.is_watching = !entry.watched.is_empty();
        self.text.clear();
        self.write("=");
    }

    pub(crate) fn second(&mut self, kind: Code) {
        self.kind = kind;
        self.write("\t");
    }

    pub(crate) fn raise(&mut self, raised: Raised) {
        self.raised = Some(raised);
    }

    pub(crate) fn send(&mut self) {
        if let Some(raised) = self.raised.take() {
            self.text = "!{\"kinds\":[],\"message\":".to_owned();
            self.quoted(&raised.message);
            self.write(",\"at\":");
            self.quoted(&raised.at);
            self.write("}");
        }
        self.write("\n");
        output::send(self.text.as_bytes());
        self.watch.stop();
    }

    pub(crate) fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Returns the first letter of the exercise's type, without any optional around it.
    pub(crate) fn wanted(&mut self) -> u8 {
        if let [b'?', rest @ ..] = self.kind {
            self.kind = rest;
        }
        self.kind[0]
    }

    pub(crate) fn separate(&mut self) {
        self.watch.note(self.text.len());
        if !matches!(self.text.as_bytes(), [.., b'[']) {
            self.text.push(',');
        }
    }

    pub(crate) fn integer(&mut self, number: i64) {
        let _ = write!(self.text, "{number}");
    }

    fn double(&mut self, number: f64) {
        let _ = match number {
            _ if number.is_finite() => write!(self.text, "{number:e}"),
            _ if number.is_nan() => write!(self.text, "{{\"double\":\"nan\"}}"),
            _ => write!(self.text, "{{\"double\":\"{number}\"}}"),
        };
    }

    fn quoted(&mut self, text: &str) {
        self.watch.note(text.len());
        self.write("\"");
        let (bytes, mut start, mut at) = (text.as_bytes(), 0, 0);
        while at < bytes.len() {
            if let byte @ (0..=0x1f | b'"' | b'\\') = bytes[at] {
                let _ = write!(self.text, "{}\\u{byte:04x}", &text[start..at]);
                start = at + 1;
            }
            at += 1;
        }
        self.write(&text[start..]);
        self.write("\"");
    }

    pub fn other(&mut self, words: &str) {
        self.write("{\"other\":");
        self.quoted(words);
        self.write("}");
    }

    pub fn nothing(&mut self) {
        self.write("null");
    }

    /// Writes a `()` result. It is reported as "nothing", so that it is not mistaken for `None`.
    /// But if the exercise expects no result, or the answer may be in a changed argument, it is
    /// written as null.
    fn unit(&mut self) {
        if self.wanted() == b'v' || self.is_watching {
            self.nothing();
        } else {
            self.other("nothing (the function has no return type)");
        }
    }

    fn none(&mut self) {
        let is_node = matches!(self.wanted(), b'N' | b'T');
        self.write(if is_node { "[]" } else { "null" });
    }

    fn error(&mut self, error: &dyn Debug) {
        let shown = format!("{error:?}");
        if self.may_raise && self.text.len() == 1 {
            let unquoted = shown.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let message = unquoted.map_or(shown.clone(), |text| text.replace("\\\"", "\""));
            self.raise(Raised { message, at: String::new() });
        } else {
            self.other(&format!("Err({shown})"));
        }
    }

    /// Starts a list, or a string if `of_characters`. Returns `None` if the exercise wants neither.
    fn open_list(&mut self, of_characters: bool) -> Option<Code> {
        match self.wanted() {
            b'N' | b'T' => {
                self.other("a list without nodes");
                return None;
            }
            b's' if of_characters => self.spelling = Some(Vec::new()),
            _ => self.write("["),
        }
        Some(if self.kind[0] == b'[' { &self.kind[1..] } else { STRAY })
    }

    fn next_item(&mut self, kind: Code) {
        self.kind = kind;
        if self.spelling.is_none() {
            self.separate();
        }
    }

    fn close_list(&mut self) {
        match self.spelling.take() {
            Some(bytes) => self.quoted(&String::from_utf8_lossy(&bytes)),
            None => self.write("]"),
        }
    }

    fn items<T: Value>(&mut self, items: impl IntoIterator<Item = T>) {
        let Some(kind) = self.open_list(T::IS_CHARACTER) else { return };
        for item in items {
            self.next_item(kind);
            item.send(self);
        }
        self.close_list();
    }

    /// Starts a map. Returns `None` if the exercise wants something else.
    fn open_map(&mut self, words: &str) -> Option<Code> {
        if self.wanted() != b'{' {
            self.other(words);
            return None;
        }
        self.write("{\"map\":[");
        Some(self.kind)
    }

    fn entries<K: Value, V: Value>(&mut self, words: &str, entries: impl Iterator<Item = (K, V)>) {
        let Some(kind) = self.open_map(words) else { return };
        for (key, value) in entries {
            self.next_item(&kind[1..]);
            self.write("[");
            key.send(self);
            self.next_item(&kind[2..]);
            value.send(self);
            self.write("]");
        }
        self.write("]}");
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
    [] f32 => reply.double(f64::from(*value));
    [] f64 => reply.double(*value);
    [] bool => reply.write(if *value { "true" } else { "false" });
    [] str => reply.quoted(value);
    [] String => reply.quoted(value);
    [] () => reply.unit();
    [T: Value] [T] => reply.items(value);
    [T: Value] Vec<T> => reply.items(value.as_slice());
    [T: Value, const N: usize] [T; N] => reply.items(value.as_slice());
    [T: Value] VecDeque<T> => reply.items(value);
    [T: Value] LinkedList<T> => reply.items(value);
    [T: Value] BinaryHeap<T> => reply.items(value);
    [T: Value] BTreeSet<T> => reply.items(value);
    // The order of a HashSet changes from run to run, and a verdict must not.
    [T: Value + Ord, S] HashSet<T, S> => reply.items(value.iter().collect::<BTreeSet<_>>());
    [K: Value, V: Value, S] HashMap<K, V, S> => reply.entries("a HashMap", value.iter());
    [K: Value, V: Value] BTreeMap<K, V> => reply.entries("a BTreeMap", value.iter());
    [T: Value + ?Sized] Box<T> => T::send(value, reply);
    [T: Value + ?Sized] Rc<T> => T::send(value, reply);
    [T: Value + ?Sized] RefCell<T> => T::send(&value.borrow(), reply);
    [T: Value + ?Sized] &mut T => T::send(value, reply);
    [T: Value + ToOwned + ?Sized] Cow<'_, T> => T::send(value, reply);
    [T: Value] Option<T> => match value {
        Some(value) => value.send(reply),
        None => reply.none(),
    };
    [T: Value, E: Debug] Result<T, E> => match value {
        Ok(value) => value.send(reply),
        Err(error) => reply.error(error),
    };
}

macro_rules! integer_values {
    ($($kind:ty)*) => {
        values! { |value, reply| $([] $kind => write!(reply.text, "{value}").unwrap_or(());)* }
    };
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
        if let Some(bytes) = &mut reply.spelling {
            bytes.push(*self);
        } else if reply.wanted() == b'c' {
            char::from(*self).send(reply);
        } else {
            reply.integer(i64::from(*self));
        }
    }
}

impl Value for char {
    const IS_CHARACTER: bool = true;

    fn send(&self, reply: &mut Reply) {
        let mut buffer = [0; 4];
        let text = self.encode_utf8(&mut buffer);
        match &mut reply.spelling {
            Some(bytes) => bytes.extend_from_slice(text.as_bytes()),
            None => reply.quoted(text),
        }
    }
}

macro_rules! tuple_values {
    ($($($item:ident $index:tt)*;)*) => {$(
        impl<$($item: Value),*> Value for ($($item,)*) {
            fn send(&self, reply: &mut Reply) {
                let Some(kind) = reply.open_list(false) else { return };
                $(
                    reply.next_item(kind);
                    self.$index.send(reply);
                )*
                reply.close_list();
            }
        }
    )*};
}
tuple_values!(A 0 B 1; A 0 B 1 C 2; A 0 B 1 C 2 D 3;);

/// Wraps what a function returned. On `&mut &mut &mut &mut Returned`, method lookup tries the four
/// traits below in turn and takes the first that applies, so any type at all can be sent.
pub struct Returned<T>(ManuallyDrop<Option<T>>);

impl<T> Returned<T> {
    pub fn new(value: T) -> Self {
        Self(ManuallyDrop::new(Some(value)))
    }
}

pub trait SendValue {
    fn harness_send(&mut self, reply: &mut Reply);
}

impl<T: Value> SendValue for &mut &mut &mut Returned<T> {
    fn harness_send(&mut self, reply: &mut Reply) {
        if let Some(value) = &*self.0 {
            value.send(reply);
        }
    }
}

/// Sends a `Result` whose error is not `Debug`.
pub trait SendResult {
    fn harness_send(&mut self, reply: &mut Reply);
}

impl<T: Value, E> SendResult for &mut &mut Returned<Result<T, E>> {
    fn harness_send(&mut self, reply: &mut Reply) {
        match &*self.0 {
            Some(Ok(value)) => value.send(reply),
            _ => reply.error(&format_args!("{}", short_name(std::any::type_name::<E>()))),
        }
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
        // The items are collected before they are sent, so that time in the student's iterator
        // counts as the student's.
        let items: Vec<_> = self.0.take().into_iter().flatten().collect();
        ManuallyDrop::new(items).send(reply);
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

/// Shortens `alloc::vec::Vec<submission::Board>` to `Vec<Board>`.
fn short_name(full: &str) -> String {
    let mut short = String::new();
    for part in full.split("::") {
        short.truncate(short.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len());
        short.push_str(part);
    }
    short
}

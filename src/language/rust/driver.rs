//! Calls a submission's function with the arguments on descriptor 3, and replies on descriptor 4
//! as src/value/wire.rs describes. This is no module of the harness: the student's rustc compiles
//! it, once. Generic code is compiled again with every submission, so there is little of it.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::collections::{BTreeSet, BinaryHeap, HashSet, LinkedList, VecDeque};
use std::fmt::{Debug, Display};
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::io::FromRawFd;
use std::rc::Rc;

pub trait Entry {
    fn call(request: &mut Request, reply: &mut Reply);
}

/// The exercise expects a `scalar` inside `depth` lists, which tells a number from a character.
pub fn run(name: &'static str, call: fn(&mut Request, &mut Reply), depth: usize, scalar: &str) {
    let mut text = String::new();
    let _ = descriptor(3).read_to_string(&mut text);
    let mut request = Request { name, rest: leak(text), characters: "", bytes: &[] };
    request.line();
    let mut reply = Reply {
        text: String::new(),
        open_lists: Vec::new(),
        char_depth: if scalar == "char" { depth } else { usize::MAX },
        string_depth: if scalar == "string" { depth } else { usize::MAX },
    };
    call(&mut request, &mut reply);
    finish(&reply.text)
}

fn finish(reply: &str) -> ! {
    let _ = descriptor(4).write_all(reply.as_bytes());
    // This flushes stdout, unless a lingering thread holds it.
    std::process::exit(0)
}

fn descriptor(number: i32) -> File {
    // SAFETY: the harness opens descriptors 3 and 4 for the driver, which takes each once.
    unsafe { File::from_raw_fd(number) }
}

/// What is leaked outlives any borrow that a function asks for.
fn leak(text: String) -> &'static str {
    Box::leak(text.into_boxed_str())
}

pub struct Request {
    name: &'static str,
    rest: &'static str,
    /// What is left of a string that is being read as a list of `char`, or of `u8`.
    characters: &'static str,
    bytes: &'static [u8],
}

impl Request {
    pub fn take<T: Argument>(&mut self) -> T {
        T::read(self)
    }

    /// The next value's tag, and its digits or its text.
    fn line(&mut self) -> (u8, &'static str) {
        let rest = self.rest;
        let bytes = rest.as_bytes();
        let (mut start, mut end) = (1, 1);
        while bytes[end] != b'\n' {
            end += 1;
        }
        if bytes[0] == b's' {
            let length: usize = self.parse(&rest[start..end]);
            start = end + 1;
            end = start + length;
        }
        self.rest = &rest[end + 1..];
        (bytes[0], &rest[start..end])
    }

    fn parse<T: std::str::FromStr>(&self, digits: &str) -> T {
        match digits.parse() {
            Ok(number) => number,
            Err(_) => panic!("the argument {digits} does not fit a {}", std::any::type_name::<T>()),
        }
    }

    fn expect(&mut self, tags: &[u8]) -> &'static str {
        let (tag, body) = self.line();
        if tag != tags[0] && tag != tags[tags.len() - 1] {
            self.mismatch();
        }
        body
    }

    /// The function takes other types than the exercise passes.
    fn mismatch(&self) -> ! {
        finish(&format!("m\nl1\ns{}\n{}\n", self.name.len(), self.name))
    }

    fn length(&mut self, of_bytes: bool) -> usize {
        match self.line() {
            (b'l', digits) => self.parse(digits),
            (b's', text) if of_bytes => {
                self.bytes = text.as_bytes();
                text.len()
            }
            (b's', text) => {
                self.characters = text;
                text.chars().count()
            }
            _ => self.mismatch(),
        }
    }

    fn expect_length(&mut self, length: usize, of_bytes: bool) {
        if self.length(of_bytes) != length {
            self.mismatch();
        }
    }
}

pub trait Argument: Sized {
    const IS_BYTE: bool = false;
    const IS_CHAR: bool = false;
    fn read(request: &mut Request) -> Self;
}

macro_rules! number_arguments {
    ($tags:literal: $($kind:ty)*) => {$(
        impl Argument for $kind {
            fn read(request: &mut Request) -> Self {
                let digits = request.expect($tags);
                request.parse(digits)
            }
        }
    )*};
}
number_arguments!(b"i": i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize);
number_arguments!(b"id": f32 f64);

impl Argument for u8 {
    const IS_BYTE: bool = true;

    fn read(request: &mut Request) -> Self {
        if let [first, rest @ ..] = request.bytes {
            request.bytes = rest;
            return *first;
        }
        match request.line() {
            (b'i', digits) => request.parse(digits),
            (b's', text) if text.len() == 1 => text.as_bytes()[0],
            _ => request.mismatch(),
        }
    }
}

impl Argument for char {
    const IS_CHAR: bool = true;

    fn read(request: &mut Request) -> Self {
        if request.characters.is_empty() {
            request.characters = request.expect(b"s");
            if request.characters.chars().count() != 1 {
                request.mismatch();
            }
        }
        let mut characters = request.characters.chars();
        let first = characters.next().unwrap_or_default();
        request.characters = characters.as_str();
        first
    }
}

impl Argument for bool {
    fn read(request: &mut Request) -> Self {
        request.expect(b"b") == "1"
    }
}

impl Argument for &str {
    fn read(request: &mut Request) -> Self {
        request.expect(b"s")
    }
}

impl Argument for String {
    fn read(request: &mut Request) -> Self {
        request.expect(b"s").to_owned()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(request: &mut Request) -> Self {
        if !T::IS_BYTE && !T::IS_CHAR && request.rest.as_bytes()[0] == b's' {
            request.mismatch();
        }
        let length = request.length(T::IS_BYTE);
        let mut items = Vec::with_capacity(length);
        while items.len() < length {
            items.push(T::read(request));
        }
        items
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn read(request: &mut Request) -> Self {
        request.expect_length(N, T::IS_BYTE);
        [(); N].map(|()| T::read(request))
    }
}

/// Types that are made from another argument type.
macro_rules! derived_arguments {
    ($([$($bounds:tt)*] $kind:ty = |$value:ident: $from:ty| $make:expr;)*) => {$(
        impl<'a, T: Argument + $($bounds)*> Argument for $kind {
            fn read(request: &mut Request) -> Self {
                let $value = <$from>::read(request);
                $make
            }
        }
    )*};
}
derived_arguments! {
    ['a] &'a T = |value: T| Box::leak(Box::new(value));
    ['a] &'a mut T = |value: T| Box::leak(Box::new(value));
    ['a] &'a [T] = |items: Vec<T>| items.leak();
    ['a] &'a mut [T] = |items: Vec<T>| items.leak();
    [] Option<T> = |value: T| Some(value);
    [] Box<[T]> = |items: Vec<T>| items.into();
    [] VecDeque<T> = |items: Vec<T>| items.into();
    [] LinkedList<T> = |items: Vec<T>| items.into_iter().collect();
    [Ord] BinaryHeap<T> = |items: Vec<T>| items.into();
    [Ord] BTreeSet<T> = |items: Vec<T>| items.into_iter().collect();
    [Eq + std::hash::Hash] HashSet<T> = |items: Vec<T>| items.into_iter().collect();
}

pub struct Reply {
    text: String,
    /// For each unfinished list: where its line goes, and its length so far.
    open_lists: Vec<(usize, usize)>,
    char_depth: usize,
    string_depth: usize,
}

impl Reply {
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

macro_rules! tuples {
    ($($length:literal: $($item:ident $index:tt)*;)*) => {$(
        impl<$($item: Argument),*> Argument for ($($item,)*) {
            fn read(request: &mut Request) -> Self {
                request.expect_length($length, false);
                ($($item::read(request),)*)
            }
        }

        impl<$($item: Value),*> Value for ($($item,)*) {
            fn send(&self, reply: &mut Reply) {
                reply.open();
                $(self.$index.send(reply);)*
                reply.close(false);
            }
        }
    )*};
}
tuples!(2: A 0 B 1; 3: A 0 B 1 C 2; 4: A 0 B 1 C 2 D 3;);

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

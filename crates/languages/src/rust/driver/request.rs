//! Reads arguments as whatever types the function asks for.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

use crate::output::{self, Stopwatch};
use crate::Code;

#[derive(Clone, Default)]
pub struct Request {
    text: &'static str,
    at: usize,
    /// The arguments of this call start at this offset.
    start: usize,
    /// These types of parameters are still to be read.
    params: Code,
    /// The value at `at` has this type in the exercise.
    kind: Code,
    refusal: &'static str,
    pub(crate) watched_text: &'static str,
    /// If a string is being read as a list of `char` or `u8`, this is the rest of it.
    spelling: Option<&'static [u8]>,
    watch: Stopwatch,
}

impl Request {
    pub(crate) fn new(text: &'static str) -> Self {
        Self { text, at: 1, ..Self::default() }
    }

    pub(crate) fn next_entry(&mut self) -> Option<usize> {
        self.skip(b',');
        self.skip(b'[').then(|| self.integer() as usize)
    }

    pub(crate) fn open(&mut self, params: Code, refusal: &'static str) {
        (self.start, self.params, self.refusal) = (self.at, params, refusal);
    }

    pub(crate) fn close(&mut self) {
        self.skip(b']');
        self.watch.stop();
    }

    /// Replies that the function takes other types than the exercise passes.
    pub fn refuse(&self) -> ! {
        output::send(format!("?{}\n", self.refusal).as_bytes());
        output::exit()
    }

    /// Reads the next argument.
    pub fn take<T: Argument>(&mut self) -> T {
        let watched_from = self.next_argument();
        let value = T::read(self);
        self.end_argument(watched_from);
        value
    }

    /// Reads the next argument, and keeps its address in `place` for after the call.
    pub fn lend<'a, T: ?Sized>(&mut self, place: &mut Option<*mut T>) -> &'a mut T
    where
        &'a mut T: Argument,
    {
        let address: *mut T = self.take::<&'a mut T>();
        *place = Some(address);
        // SAFETY: it has been leaked, and `place` is read only once the call is over.
        unsafe { &mut *address }
    }

    /// Reads the next argument, and keeps in `copy` a clone that shares its nodes.
    pub fn share<T: Argument + Clone>(&mut self, copy: &mut Option<*mut T>) -> T {
        let value: T = self.take();
        *copy = Some(Box::into_raw(Box::new(value.clone())));
        value
    }

    fn next_argument(&mut self) -> Option<usize> {
        self.skip(b',');
        let is_watched = self.params[0] == b'&';
        self.kind = &self.params[usize::from(is_watched)..];
        self.params = self.kind;
        while let [b'[' | b'?', rest @ ..] | [b'{', _, rest @ ..] = self.params {
            self.params = rest;
        }
        self.params = &self.params[1..];
        is_watched.then_some(self.at)
    }

    fn end_argument(&mut self, watched_from: Option<usize>) {
        if let Some(start) = watched_from {
            self.watched_text = &self.text[start..self.at];
        }
    }

    fn peek(&self) -> u8 {
        self.text.as_bytes()[self.at]
    }

    pub(crate) fn skip(&mut self, mark: u8) -> bool {
        let found = self.peek() == mark;
        self.at += found as usize;
        found
    }

    pub(crate) fn skip_null(&mut self) -> bool {
        let found = self.peek() == b'n';
        self.at += "null".len() * found as usize;
        found
    }

    /// Steps to the next item of a list, or out of it.
    pub(crate) fn has_item(&mut self) -> bool {
        self.watch.note(self.at - self.start);
        self.skip(b',') || !self.skip(b']')
    }

    /// Returns the type code of the next value. Refuses the call unless the value is not null and
    /// its code is in `codes`, which has one or two codes.
    pub(crate) fn expect(&mut self, codes: &[u8]) -> u8 {
        if let [b'?', rest @ ..] = self.kind {
            self.kind = rest;
        }
        let code = self.kind[0];
        if self.peek() == b'n' || (code != codes[0] && code != codes[codes.len() - 1]) {
            self.refuse();
        }
        code
    }

    pub(crate) fn integer(&mut self) -> i64 {
        let sign = if self.skip(b'-') { -1 } else { 1 };
        let (bytes, mut number) = (self.text.as_bytes(), 0);
        while let digit @ b'0'..=b'9' = bytes[self.at] {
            number = number * 10 + sign * (digit - b'0') as i64;
            self.at += 1;
        }
        number
    }

    fn word(&mut self) -> &'static str {
        let start = self.at;
        while self.peek() != b',' && self.peek() != b']' {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn double(&mut self) -> f64 {
        if self.kind[0] != b'd' && !self.kind.starts_with(b"?d") {
            self.expect(b"il");
        } else {
            self.expect(b"d");
        }
        self.word().parse().unwrap_or_default()
    }

    fn string(&mut self) -> String {
        self.expect(b"cs");
        self.skip(b'"');
        let (bytes, mut text) = (self.text.as_bytes(), String::new());
        loop {
            let start = self.at;
            while bytes[self.at] != b'"' && bytes[self.at] != b'\\' {
                self.at += 1;
            }
            self.watch.note(self.at - self.start);
            text.push_str(&self.text[start..self.at]);
            if self.skip(b'"') {
                return text;
            }
            self.at += 2;
            text.push(match bytes[self.at - 1] {
                b'b' => '\x08',
                b'f' => '\x0c',
                b'n' => '\n',
                b'r' => '\r',
                b't' => '\t',
                b'u' => {
                    self.at += 4;
                    u8::from_str_radix(&self.text[self.at - 4..self.at], 16).unwrap_or(0) as char
                }
                same => same as char,
            });
        }
    }

    fn character(&mut self) -> char {
        let text = self.string();
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (Some(only), None) => only,
            _ => self.refuse(),
        }
    }

    /// Steps into a list, or into a string if `of_characters`, and gives the type of its items.
    fn open_list(&mut self, of_characters: bool) -> Code {
        if self.expect(if of_characters { b"[s" } else { b"[" }) == b's' {
            self.spelling = Some(self.string().into_bytes().leak());
        } else {
            self.skip(b'[');
        }
        &self.kind[1..]
    }

    fn next_item(&mut self, kind: Code) -> bool {
        self.kind = kind;
        match self.spelling {
            None => self.has_item(),
            Some([]) => self.spelling.take().is_none(),
            Some(_) => true,
        }
    }

    /// Refuses the call if an item is `wanted` but the list has ended, or if none is wanted but the
    /// list has more. An array or a tuple can be read only from a list of the same length.
    fn expect_item(&mut self, kind: Code, wanted: bool) {
        if self.next_item(kind) != wanted {
            self.refuse();
        }
    }

    fn entries(&mut self, insert: &mut dyn FnMut(&mut Self, Code)) {
        self.expect(b"{");
        let kind = self.kind;
        self.at += "{\"map\":[".len();
        while self.has_item() {
            self.skip(b'[');
            self.kind = &kind[1..];
            insert(self, &kind[2..]);
            self.skip(b']');
        }
        self.skip(b'}');
    }

    fn entry<K: Argument, V: Argument>(&mut self, item: Code) -> (K, V) {
        let key = K::read(self);
        self.expect_item(item, true);
        (key, V::read(self))
    }

    fn is_none(&mut self) -> bool {
        let is_node = self.kind[0] == b'N' || self.kind[0] == b'T';
        let has_no_nodes = is_node && self.text.as_bytes()[self.at + 1] == b']';
        self.at += "[]".len() * has_no_nodes as usize;
        has_no_nodes || self.skip_null()
    }
}

pub trait Argument: Sized {
    const IS_CHARACTER: bool = false;
    fn read(request: &mut Request) -> Self;
}

fn fitted<T: TryFrom<i64>>(request: &mut Request) -> T {
    request.expect(b"il");
    let number = request.integer();
    match T::try_from(number) {
        Ok(number) => number,
        Err(_) => panic!("the argument {number} does not fit a {}", std::any::type_name::<T>()),
    }
}

/// Each line gives the generics, the type, and how a value of it is read.
macro_rules! arguments {
    (|$request:ident| $([$($generics:tt)*] $kind:ty => $read:expr;)*) => {$(
        impl<$($generics)*> Argument for $kind {
            fn read($request: &mut Request) -> Self {
                $read
            }
        }
    )*};
}
arguments! { |request|
    [] f64 => request.double();
    [] f32 => request.double() as f32;
    [] bool => request.expect(b"b") == b'b' && request.word() == "true";
    [] String => request.string();
    [] &str => Box::leak(request.string().into_boxed_str());
    [T: Argument] &T => Box::leak(Box::new(T::read(request)));
    [T: Argument] &mut T => Box::leak(Box::new(T::read(request)));
    [T: Argument] &[T] => Vec::read(request).leak();
    [T: Argument] &mut [T] => Vec::read(request).leak();
    [T: Argument] Box<T> => Box::new(T::read(request));
    [T: Argument] Rc<T> => Rc::new(T::read(request));
    [T: Argument] RefCell<T> => RefCell::new(T::read(request));
    [T: Argument] Option<T> => if request.is_none() { None } else { Some(T::read(request)) };
    [T: Argument] Box<[T]> => Vec::read(request).into();
    [T: Argument] VecDeque<T> => Vec::read(request).into();
    [T: Argument] LinkedList<T> => Vec::read(request).into_iter().collect();
    [T: Argument + Ord] BinaryHeap<T> => Vec::read(request).into();
    [T: Argument + Ord] BTreeSet<T> => Vec::read(request).into_iter().collect();
    [T: Argument + Eq + Hash] HashSet<T> => Vec::read(request).into_iter().collect();
    [T: Argument] Vec<T> => {
        let (kind, mut items) = (request.open_list(T::IS_CHARACTER), Vec::new());
        while request.next_item(kind) {
            items.push(T::read(request));
        }
        items
    };
    [T: Argument, const N: usize] [T; N] => {
        let kind = request.open_list(T::IS_CHARACTER);
        let items = [(); N].map(|()| {
            request.expect_item(kind, true);
            T::read(request)
        });
        request.expect_item(kind, false);
        items
    };
}

macro_rules! integer_arguments {
    ($($kind:ty)*) => { arguments! { |request| $([] $kind => fitted(request);)* } };
}
integer_arguments!(i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize);

macro_rules! map_arguments {
    ($($map:ident: [$($bounds:tt)*];)*) => { arguments! { |request| $(
        [K: Argument + $($bounds)*, V: Argument] $map<K, V> => {
            let mut map = $map::new();
            request.entries(&mut |request, item| {
                let (key, value) = request.entry(item);
                map.insert(key, value);
            });
            map
        };
    )* } };
}
map_arguments!(HashMap: [Eq + Hash]; BTreeMap: [Ord];);

impl Argument for u8 {
    const IS_CHARACTER: bool = true;

    fn read(request: &mut Request) -> Self {
        if let Some([first, rest @ ..]) = request.spelling {
            request.spelling = Some(rest);
            return *first;
        }
        if request.peek() != b'"' {
            return fitted(request);
        }
        let character = request.character();
        if character.is_ascii() {
            character as u8
        } else {
            request.refuse()
        }
    }
}

impl Argument for char {
    const IS_CHARACTER: bool = true;

    fn read(request: &mut Request) -> Self {
        let Some(bytes) = request.spelling else { return request.character() };
        let (first, rest) = bytes.split_at(bytes[0].leading_ones().max(1) as usize);
        request.spelling = Some(rest);
        std::str::from_utf8(first).unwrap_or_default().chars().next().unwrap_or_default()
    }
}

macro_rules! tuple_arguments {
    ($($($item:ident)*;)*) => { arguments! { |request| $(
        [$($item: Argument),*] ($($item,)*) => {
            let kind = request.open_list(false);
            let items = ($({
                request.expect_item(kind, true);
                $item::read(request)
            },)*);
            request.expect_item(kind, false);
            items
        };
    )* } };
}
tuple_arguments!(A B; A B C; A B C D;);

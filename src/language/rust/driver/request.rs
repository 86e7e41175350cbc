//! Reading arguments as whatever types the function asks for.

use std::collections::{BTreeSet, BinaryHeap, HashSet, LinkedList, VecDeque};

#[derive(Clone)]
pub struct Request {
    name: &'static str,
    rest: &'static str,
    /// What is left of a string that is being read as a list of `char`, or of `u8`.
    characters: &'static str,
    bytes: &'static [u8],
}

impl Request {
    pub(crate) fn new(name: &'static str, text: String) -> Self {
        // What is leaked outlives any borrow that a function asks for.
        let rest = Box::leak(text.into_boxed_str());
        let mut request = Self { name, rest, characters: "", bytes: &[] };
        request.line();
        request
    }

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
        crate::finish(&format!("m\nl1\ns{}\n{}\n", self.name.len(), self.name))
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

macro_rules! tuple_arguments {
    ($($length:literal: $($item:ident)*;)*) => {$(
        impl<$($item: Argument),*> Argument for ($($item,)*) {
            fn read(request: &mut Request) -> Self {
                request.expect_length($length, false);
                ($($item::read(request),)*)
            }
        }
    )*};
}
tuple_arguments!(2: A B; 3: A B C; 4: A B C D;);

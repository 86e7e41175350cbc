//! What a language must provide, so that an exercise's rules can be judged in it.

use harness_base::source::Sources;
use harness_base::value::Api;

use super::Remark;

pub struct RuleSupport {
    pub constructs: Constructs,
    /// Returns the main file's text without the student's demo code, such as top-level calls that
    /// try out a function. Returns `None` if the build skips no such code.
    pub without_demo: fn(&Sources, &Api) -> Option<String>,
    /// The flags that make a build list the compiler's usual warnings. A language without warnings
    /// has none.
    pub warning_flags: &'static [&'static str],
    pub memory: Option<MemoryChecks>,
}

/// The keywords, names and tree-sitter node kinds needed to check an exercise's rules in one
/// language. They add to what the language's outline.scm query captures.
pub struct Constructs {
    /// The keywords that make a loop.
    pub loop_keywords: &'static [&'static str],
    /// The syntax node kinds in which one of `loop_keywords` does not start a loop, such as the
    /// `for` in Rust's `impl Ord for Card`.
    pub not_loops: &'static [&'static str],
    /// The kinds of node in which `name(` declares the name and does not call it.
    pub declarations: &'static [&'static str],
    /// The separators in a qualified name, such as the `.` in `Arrays.sort`.
    pub name_separators: &'static [&'static str],
    /// The words for the current object, class or module.
    pub self_words: &'static [&'static str],
    /// The name of a function that imports a module when called, such as JavaScript's `require`.
    pub import_function: Option<&'static str>,
    /// A namespace whose members may be used without its prefix, such as `std` in C++.
    pub open_namespace: Option<&'static str>,
    /// Whether methods can be called by their bare names, and several functions can share a name.
    pub has_overloads: bool,
    /// Tells whether a method is an instance method rather than a static one. `head` is its
    /// declaration without the body.
    pub takes_object: fn(head: &str) -> bool,
    /// The words in an `if`'s condition, or in an attribute, that mark the student's own demo or
    /// tests.
    pub demo_marks: &'static [&'static str],
    /// Tells whether a function is one of the student's own tests. `head` is its declaration
    /// without the body.
    pub is_test: fn(head: &str) -> bool,
    /// The library modules and headers whose functions and classes code can use without importing
    /// them. The list may be split over several slices.
    pub supplied: &'static [&'static [LibraryModule]],
}

/// A module or a header of the language's library.
pub struct LibraryModule {
    /// The names by which an exercise's `forbid` rule can refer to this module. The most fully
    /// qualified name is first.
    pub spellings: &'static [&'static str],
    /// The module's functions and classes, with spaces between them.
    pub names: &'static str,
}

/// How to find memory errors and leaks. A program built with `flags` continues after an error, and
/// searches for leaks when it exits. `error` and `leaks` parse its stderr, and report only lines in
/// the given sources.
pub struct MemoryChecks {
    pub flags: &'static [&'static str],
    pub error: fn(stderr: &str, &Sources) -> Option<Remark>,
    /// Returns `None` if the run ended before the search for leaks.
    pub leaks: fn(stderr: &str, &Sources) -> Option<Vec<Remark>>,
}

impl RuleSupport {
    /// The defaults, which suit most languages. A language overrides the fields that differ.
    pub const USUAL: Self = Self {
        constructs: Constructs::USUAL,
        without_demo: |_, _| None,
        warning_flags: &[],
        memory: None,
    };
}

impl Constructs {
    pub const USUAL: Self = Self {
        loop_keywords: &["for", "while"],
        not_loops: &[],
        declarations: &[],
        name_separators: &["."],
        self_words: &["this"],
        import_function: None,
        open_namespace: None,
        has_overloads: false,
        takes_object: |head| head.split_whitespace().all(|word| word != "static"),
        demo_marks: &[],
        is_test: |_| false,
        supplied: &[],
    };
}

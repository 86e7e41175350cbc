//! What a language must provide, so that an exercise's rules can be judged in it.

use harness_base::source::Sources;
use harness_base::value::Api;

use super::Remark;

pub struct RuleSupport {
    pub constructs: Constructs,
    /// Returns the main file without the demo code that its build skips, if the build skips any.
    pub without_demo: fn(&Sources, &Api) -> Option<String>,
    /// The flags that make a build list the compiler's usual warnings. A language without warnings
    /// has none.
    pub warning_flags: &'static [&'static str],
    pub memory: Option<MemoryChecks>,
}

/// The words and kinds of node that rules need, beyond the captures of the language's outline.scm.
pub struct Constructs {
    /// The keywords that make a loop.
    pub loop_keywords: &'static [&'static str],
    /// The kinds of node in which such a keyword makes no loop, as `for` in `impl Ord for Card`.
    pub not_loops: &'static [&'static str],
    /// The kinds of node in which `name(` declares the name and does not call it.
    pub declarations: &'static [&'static str],
    /// The signs that stand between the parts of a name such as `Arrays.sort`.
    pub name_separators: &'static [&'static str],
    /// The words for the current object, class or module.
    pub self_words: &'static [&'static str],
    /// A function that imports the module which its argument names.
    pub import_function: Option<&'static str>,
    /// A namespace whose names may be usable with no import.
    pub open_namespace: Option<&'static str>,
    /// Whether methods can be called by their bare names, and several functions can share a name.
    pub has_overloads: bool,
    /// Tells from a method's head whether it is called on an object, and not on its class.
    pub takes_object: fn(head: &str) -> bool,
    /// The words in an `if`'s condition, or in an attribute, that mark the student's own demo or
    /// tests.
    pub demo_marks: &'static [&'static str],
    /// Tells from a function's head whether it is one of the student's own tests.
    pub is_test: fn(head: &str) -> bool,
    /// The modules and headers whose names work with no import, in one table or several.
    pub supplied: &'static [&'static [LibraryModule]],
}

/// A module or a header of the language's library.
pub struct LibraryModule {
    /// The ways to name the module in `forbid`. The fullest is first.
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
    /// What most languages share.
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

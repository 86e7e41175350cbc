//! What a language must tell, for an exercise's rules to be judged in it.

use harness_base::source::Sources;
use harness_base::value::Api;

use super::Remark;

pub struct RuleSupport {
    pub constructs: Constructs,
    /// The main file of a function or class without the demo code that its build skips, if any.
    pub without_demo: fn(&Sources, &Api) -> Option<String>,
    /// With these a build lists the compiler's usual warnings. Empty if it gives none.
    pub warning_flags: &'static [&'static str],
    pub memory: Option<MemoryChecks>,
}

/// Kinds of syntax node, and words, as the language's grammar names them.
pub struct Constructs {
    /// The keywords that make a loop.
    pub loops: &'static [&'static str],
    /// Nodes in which such a keyword means something else.
    pub not_loops: &'static [&'static str],
    /// Nodes in which `name(` declares the name.
    pub declarations: &'static [&'static str],
    /// What stands between the parts of a name such as `Arrays.sort`.
    pub joiners: &'static [&'static str],
    /// Words for the object, class or module at hand.
    pub selves: &'static [&'static str],
    /// A function that imports the module which its argument names.
    pub importer: Option<&'static str>,
    /// A namespace whose names may be usable with no import.
    pub open_namespace: Option<&'static str>,
    /// A method can be called by its bare name, and several may share one.
    pub has_overloads: bool,
    /// Whether a function in a class is called on an object, by all that precedes its body.
    pub takes_object: fn(head: &str) -> bool,
    /// Words in an `if`'s condition, or in an attribute, that mark the student's own trials.
    pub demo_marks: &'static [&'static str],
    /// Whether a function is one of the student's own tests, by all that precedes its body.
    pub is_test: fn(head: &str) -> bool,
    /// The modules and headers whose names work with no import, in one table or several.
    pub supplied: &'static [&'static [LibraryModule]],
}

/// A module or a header of the language's library.
pub struct LibraryModule {
    /// The ways to name it in `forbid`, the fullest first.
    pub spellings: &'static [&'static str],
    /// What it holds that can be called, with spaces between.
    pub names: &'static str,
}

/// For an instrumented build with `flags`, which runs on after an error and ends with a search
/// for leaks. Both functions read its stderr, and name only lines of the files that they are given.
pub struct MemoryChecks {
    pub flags: &'static [&'static str],
    pub error: fn(stderr: &str, &Sources) -> Option<Remark>,
    /// None if the run never came to the search.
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
        loops: &["for", "while"],
        not_loops: &[],
        declarations: &[],
        joiners: &["."],
        selves: &["this"],
        importer: None,
        open_namespace: None,
        has_overloads: false,
        takes_object: |head| head.split_whitespace().all(|word| word != "static"),
        demo_marks: &[],
        is_test: |_| false,
        supplied: &[],
    };
}

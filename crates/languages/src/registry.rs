//! The list of all languages, and the ways to look one up.

use anyhow::{Context, Result};
use harness_base::path::SlashPath;

use crate::{Language, c, cpp, go, java, javascript, python, rust};

pub static ALL: &[&Language] = &[
    &c::C,
    &cpp::CPP,
    &java::JAVA,
    &python::PYTHON,
    &go::GO,
    &rust::RUST,
    &javascript::JAVASCRIPT,
];

/// The compilers that an exercise can ask for. Each entry is a compiler's name, and the variant of
/// a language that uses that compiler.
pub static COMPILERS: &[(&str, &Language)] = &[
    ("gcc", &c::BY_GCC),
    ("gcc", &cpp::BY_GCC),
    ("clang", &c::BY_CLANG),
    ("clang", &cpp::BY_CLANG),
];

/// Tells whether a file of this name is a source file or a header in any language.
pub fn is_code(name: &str) -> bool {
    ALL.iter().any(|language| language.takes(name))
}

impl Language {
    /// Finds a language by its id, its name or one of its extensions.
    pub fn by_id(id: &str) -> Result<&'static Language> {
        let id = id.to_lowercase();
        let named = |l: &&Language| {
            l.id == id || l.name.to_lowercase() == id || l.extensions.contains(&id.as_str())
        };
        ALL.iter().copied().find(named).with_context(|| {
            let ids: Vec<_> = ALL.iter().map(|language| language.id).collect();
            format!("unknown language `{id}`; use one of {}", ids.join(", "))
        })
    }

    pub fn of_file(name: &str) -> Option<&'static Language> {
        let extension = SlashPath::new(name).extension();
        ALL.iter().copied().find(|language| language.extensions.contains(&extension.as_str()))
    }
}

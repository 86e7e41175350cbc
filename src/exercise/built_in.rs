//! The exercises and references inside the binary. The binary embeds them and hands them over, so
//! that editing one does not compile this library again.

use std::sync::OnceLock;

use include_dir::Dir;

static GIVEN: OnceLock<BuiltIn> = OnceLock::new();

#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub exercises: &'static Dir<'static>,
    pub references: &'static Dir<'static>,
}

/// Embeds this package's `exercises/` and `reference/`.
#[doc(hidden)]
#[macro_export]
macro_rules! built_in {
    () => {{
        use include_dir::{Dir, include_dir};
        static EXERCISES: Dir = include_dir!("$CARGO_MANIFEST_DIR/exercises");
        static REFERENCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/reference");
        $crate::BuiltIn { exercises: &EXERCISES, references: &REFERENCES }
    }};
}

impl BuiltIn {
    pub(crate) fn install(self) {
        GIVEN.get_or_init(|| self);
    }

    pub(crate) fn get() -> Self {
        *GIVEN.get_or_init(Self::own)
    }

    /// Another package's binary, and a unit test, has none to hand over.
    #[cfg(any(test, as_dependency))]
    fn own() -> Self {
        built_in!()
    }

    #[cfg(not(any(test, as_dependency)))]
    fn own() -> Self {
        static NONE: Dir = Dir::new("", &[]);
        Self { exercises: &NONE, references: &NONE }
    }
}

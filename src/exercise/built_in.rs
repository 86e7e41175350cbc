//! The exercises and references that `main.rs` embeds in the binary.

use std::sync::OnceLock;

use include_dir::Dir;

static INSTALLED: OnceLock<BuiltIn> = OnceLock::new();

#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub exercises: &'static Dir<'static>,
    pub references: &'static Dir<'static>,
}

impl BuiltIn {
    pub(crate) fn install(self) {
        INSTALLED.get_or_init(|| self);
    }

    /// Returns the folders that were passed to `install`. Unit tests never call `install`, so they
    /// get empty folders.
    pub(crate) fn get() -> Self {
        static EMPTY: Dir = Dir::new("", &[]);
        INSTALLED.get().copied().unwrap_or(Self { exercises: &EMPTY, references: &EMPTY })
    }
}

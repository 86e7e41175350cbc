//! The bytes of an input or an answer.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_base::text::{self, MIB};

/// The size limit for a spec, a case's file or `answers.json`.
pub const MAX_FILE_BYTES: u64 = 256 * MIB;

#[derive(Clone)]
pub enum Data {
    Held(Arc<Vec<u8>>),
    /// A file that is read only when it is needed, because a contest's cases may not all fit in
    /// memory.
    File(PathBuf),
}

impl Data {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Data::Held(Arc::new(bytes.into()))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Data::File(path) = self { Some(path) } else { None }
    }

    /// Returns the bytes as text to show. For binary data, it returns only a note of the size.
    pub fn shown(bytes: &[u8]) -> String {
        if bytes.contains(&0)
            || bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count() * 8
                > bytes.len()
        {
            format!("«{} of binary data»", text::count(bytes.len(), "byte"))
        } else {
            text::from_output(bytes)
        }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Data::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Data::File(path) => text::read_bytes(path, MAX_FILE_BYTES).map(Cow::Owned),
        }
    }
}

impl Default for Data {
    fn default() -> Self {
        Data::new([])
    }
}

/// Prints a hash of the content, whether that is in memory or in a file. This output goes into the
/// key that decides whether to regrade, and into `Exercise::listing_digest`. That digest is stored
/// in `answers.json`, so the output must not change.
impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.bytes() {
            Ok(bytes) => blake3::hash(&bytes).fmt(f),
            Err(error) => write!(f, "{error}"),
        }
    }
}

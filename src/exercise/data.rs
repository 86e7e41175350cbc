//! The bytes of an input or an answer.

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::folder::MAX_FILE_BYTES;
use crate::text;

#[derive(Clone)]
pub enum Data {
    Held(Arc<Vec<u8>>),
    /// Read when it is needed, since a contest's cases may not fit in memory together.
    File(PathBuf),
}

impl Data {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Data::Held(Arc::new(bytes.into()))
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

/// A digest of the content, wherever it is kept: the key that decides a regrade is made of these.
impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.bytes() {
            Ok(bytes) => blake3::hash(&bytes).fmt(f),
            Err(error) => write!(f, "{error}"),
        }
    }
}

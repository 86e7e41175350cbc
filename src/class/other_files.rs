//! Keeps what a student handed in beside the graded sources, so that a marker can see all of it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use harness_base::notebook;
use harness_base::source::{self, SourceFile};
use harness_base::text;

use super::store::Store;
use super::unpack;
use crate::score::{FileKind, OtherFile};

/// A larger text is not shown beside the code, but can be opened.
const MAX_TEXT_BYTES: usize = 200_000;
/// After this much text from one student, the other texts are not shown either.
const MAX_TOTAL_TEXT_BYTES: usize = 400_000;

/// Stores each file of `names` in `folder` that is none of the `graded` sources, and describes it.
pub fn keep(
    store: &Store,
    slug: &str,
    folder: &Path,
    names: &[String],
    graded: &[&SourceFile],
) -> Result<Vec<OtherFile>> {
    let (mut files, mut room) = (Vec::new(), MAX_TOTAL_TEXT_BYTES);
    for name in names {
        let path = folder.join(name);
        let bytes = fs::metadata(&path)?.len();
        let mut file = OtherFile { name: name.clone(), bytes, hash: None, text: None };
        if unpack::is_too_large(name, bytes) {
            files.push(file);
            continue;
        }
        let content = fs::read(&path)?;
        let mut text = as_text(name, &content);
        // A source may be graded under another name, so it is recognised by its text.
        if graded.iter().any(|source| Some(&source.text) == text.as_ref()) {
            // A notebook is kept all the same, since its source lacks its outputs.
            if !notebook::is_notebook(name) {
                continue;
            }
            text = None;
        }
        if let Some(text) = text.filter(|text| text.len() <= room.min(MAX_TEXT_BYTES)) {
            room -= text.len();
            file.text = Some(text);
        }
        let hash = blake3::hash(&content).to_string();
        store.save_file(slug, &hash, &content)?;
        files.push(OtherFile { hash: Some(hash), ..file });
    }
    store.keep_only_files(slug, &files)?;
    Ok(files)
}

/// Decodes a file, or returns `None` if it is not text.
fn as_text(name: &str, content: &[u8]) -> Option<String> {
    let is_utf16 = content.starts_with(b"\xff\xfe") || content.starts_with(b"\xfe\xff");
    if FileKind::of(name) != FileKind::Other || (content.contains(&0) && !is_utf16) {
        return None;
    }
    source::code_in(name, text::decode(content)).ok()
}

//! Finds the student's own modules that a file loads.

use harness_base::source::{Neighbours, SourceFile};

use super::outline::{self, specifier};
use crate::script;

/// The endings that Node tries after a path.
const ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];

pub(crate) fn find(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    script::companions(main, neighbours, loaded_files)
}

/// Returns every file that the relative paths in the imports of `file` could mean.
fn loaded_files(file: &SourceFile) -> Vec<String> {
    let Some(parsed) = outline::parse(&file.text) else { return Vec::new() };
    let folder = file.path().folder();
    parsed
        .nodes()
        .filter_map(|node| specifier(node, &file.text))
        .filter(|path| path.starts_with('.'))
        .flat_map(|path| ENDINGS.map(|ending| folder.join(&format!("{path}{ending}"))))
        .collect()
}

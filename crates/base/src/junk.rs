//! Recognises what tools leave among a student's files, by its name or by a marker file beside it.

use std::collections::HashSet;
use std::path::Path;

use crate::path::SlashPath;

/// Folders that hold tools' files, never a student's source.
const TOOL_FOLDERS: &[&str] = &[
    "node_modules",
    "__pycache__",
    "__MACOSX",
    "target",
    "venv",
    "site-packages",
    "dist-packages",
    "CMakeFiles",
];

/// Each entry pairs a marker file, which shows that a tool uses a folder, with the subfolders that
/// the tool makes there. Only those subfolders are junk, and not the whole folder, because
/// `python -m venv .` puts its marker in the student's own folder.
const MARKS: &[(&str, &[&str])] = &[
    (
        "pyvenv.cfg",
        &["bin", "Scripts", "lib", "lib64", "Lib", "include", "Include", "share", "etc"],
    ),
    (
        "conda-meta",
        &[
            "bin",
            "Scripts",
            "lib",
            "Lib",
            "Library",
            "DLLs",
            "Tools",
            "include",
            "share",
            "etc",
            "man",
            "ssl",
            "compiler_compat",
            "conda-meta",
        ],
    ),
    ("CACHEDIR.TAG", &["debug", "release", "doc"]),
];

/// Whether a file or folder is hidden, or has the name of a tool's folder.
pub fn is_by_name(name: &str) -> bool {
    name.starts_with('.') || TOOL_FOLDERS.contains(&name)
}

/// Whether a marker beside this folder shows that it belongs to a tool, such as a virtual
/// environment.
pub fn is_by_mark(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    MARKS.iter().any(|(mark, folders)| {
        folders.iter().any(|folder| name == *folder) && path.with_file_name(mark).exists()
    })
}

/// The subfolders that a marker shows to be junk, among a list of paths such as an archive's.
pub struct Marked(HashSet<String>);

impl Marked {
    pub fn among<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut junk = HashSet::new();
        for path in paths {
            for ancestor in SlashPath::new(path).ancestors() {
                if let Some((_, folders)) =
                    MARKS.iter().find(|(mark, _)| *mark == ancestor.file_name())
                {
                    junk.extend(folders.iter().map(|name| ancestor.folder().join(name)));
                }
            }
        }
        Self(junk)
    }

    pub fn holds(&self, path: &str) -> bool {
        SlashPath::new(path).ancestors().any(|ancestor| self.0.contains(ancestor.as_str()))
    }
}

//! What tools leave among a student's files, known by its name or by what lies beside it.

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

/// What marks a tool's folder of any name, and that tool's subfolders. The rest is kept, since
/// `python -m venv .` makes the student's own folder such a one.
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

/// Whether a file or folder is hidden, or has a tool's name.
pub fn is_by_name(name: &str) -> bool {
    name.starts_with('.') || TOOL_FOLDERS.contains(&name)
}

/// Whether this is a subfolder of a virtual environment or the like.
pub fn is_by_mark(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    MARKS.iter().any(|(mark, folders)| {
        folders.iter().any(|folder| name == *folder) && path.with_file_name(mark).exists()
    })
}

/// The subfolders that are junk by a mark, in a list of paths such as an archive's.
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

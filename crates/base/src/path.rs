//! Paths inside a submission, an exercise or an archive.
//!
//! Such a path has `/` between its parts on every system, because it is stored in results, shown to
//! students and compared with the paths in a spec. A path on this machine's disk is a
//! `std::path::Path` instead.

use std::fmt;

use relative_path::RelativePath;

/// A path with `/` between its parts. The empty path is the top folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlashPath<'a>(&'a RelativePath);

impl<'a> SlashPath<'a> {
    pub fn new(path: &'a str) -> Self {
        Self(RelativePath::new(path))
    }

    pub fn as_str(self) -> &'a str {
        self.0.as_str()
    }

    /// Returns the last part, such as `Board.java`.
    pub fn file_name(self) -> &'a str {
        self.0.file_name().unwrap_or_default()
    }

    /// Returns the extension in lower case, or an empty string if there is none.
    pub fn extension(self) -> String {
        self.0.extension().unwrap_or_default().to_lowercase()
    }

    /// Returns the folder that holds this path.
    pub fn folder(self) -> Self {
        self.0.parent().map_or(Self::new(""), Self)
    }

    /// Returns this path, then the folder that holds it, and so on up to the top folder.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.0.ancestors().map(Self)
    }

    pub fn parts(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.0.iter()
    }

    pub fn part_count(self) -> usize {
        self.parts().count()
    }

    pub fn is_in_subfolder(self) -> bool {
        self.as_str().contains('/')
    }

    /// Returns the first part and the rest. The first part of an absolute path is empty.
    pub fn split_first(self) -> (&'a str, &'a str) {
        self.as_str().split_once('/').unwrap_or((self.as_str(), ""))
    }

    /// Returns the path of `below` inside this folder.
    pub fn join(self, below: &str) -> String {
        self.0.join(below).into_string()
    }

    /// Returns this path relative to `folder`, or `None` if it lies outside that folder.
    pub fn inside(self, folder: SlashPath) -> Option<&'a str> {
        self.0.strip_prefix(folder.0).ok().map(RelativePath::as_str)
    }

    /// Resolves `.` and `..`. Returns `None` unless the path leads to something below the top folder.
    pub fn normalised(self) -> Option<String> {
        let path = self.0.normalize();
        if self.as_str().starts_with('/') || path.as_str().is_empty() || path.starts_with("..") {
            return None;
        }
        Some(path.into_string())
    }

    /// Joins `below` to this folder, and normalises the result.
    pub fn resolve(self, below: &str) -> Option<String> {
        SlashPath::new(&self.join(below)).normalised()
    }

    /// Counts the trailing components that two paths share. For `a/b/c.py` and `x/b/c.py` it is 2.
    pub fn shared_ending(self, other: SlashPath, case: LetterCase) -> usize {
        let is_same = |(own, other): &(&str, &str)| match case {
            LetterCase::Matters => own == other,
            LetterCase::Ignored => own.eq_ignore_ascii_case(other),
        };
        self.parts().rev().zip(other.parts().rev()).take_while(is_same).count()
    }

    /// Whether this path ends in all the parts of `ending`.
    pub fn ends_with(self, ending: SlashPath, case: LetterCase) -> bool {
        self.shared_ending(ending, case) == ending.part_count()
    }
}

/// Whether paths are compared case-sensitively. A path that a compiler printed must match exactly.
/// A required file name need not, since students often change its letter case.
#[derive(Clone, Copy)]
pub enum LetterCase {
    Matters,
    Ignored,
}

impl fmt::Display for SlashPath<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_normalised_path_leaves_the_top_folder() {
        for outside in ["", ".", "..", "/etc/passwd", "../a", "a/../..", "a/../../a/b"] {
            assert_eq!(SlashPath::new(outside).normalised(), None, "{outside}");
        }
        for inside in ["a/b", "./a//b/", "a/c/../b"] {
            assert_eq!(SlashPath::new(inside).normalised().as_deref(), Some("a/b"), "{inside}");
        }
    }

    #[test]
    fn the_top_folder_is_the_empty_path() {
        let folder = SlashPath::new("a.py").folder();
        assert_eq!((folder.as_str(), folder.join("b.py").as_str()), ("", "b.py"));
        assert_eq!(SlashPath::new("src/a.py").inside(folder), Some("src/a.py"));
        let ancestors: Vec<_> = SlashPath::new("a/b").ancestors().map(SlashPath::as_str).collect();
        assert_eq!(ancestors, ["a/b", "a", ""]);
    }

    #[test]
    fn only_whole_parts_are_compared() {
        let path = SlashPath::new("hw10/src/Main.java");
        assert_eq!(path.inside(SlashPath::new("hw1")), None);
        assert_eq!(path.inside(SlashPath::new("hw10")), Some("src/Main.java"));
        assert!(path.ends_with(SlashPath::new("SRC/main.java"), LetterCase::Ignored));
        assert!(!path.ends_with(SlashPath::new("src/main.java"), LetterCase::Matters));
        assert!(!path.ends_with(SlashPath::new("rc/Main.java"), LetterCase::Matters));
    }
}

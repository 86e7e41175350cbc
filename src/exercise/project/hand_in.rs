//! Decides which files of a project are the student's.
//!
//! A path that `hand_in` gives in full is always the student's. A pattern never takes a file of the
//! course's, nor one that a tool would obey in place of the course's.

use std::collections::BTreeSet;

use fast_glob::glob_match;
use harness_base::junk;
use harness_base::path::SlashPath;

/// The files from which one tool takes its orders.
struct Settings {
    files: &'static [&'static str],
    /// If a command or a support file has one of these words in it, the tool is the course's, and
    /// a pattern takes none of these files in any folder. Otherwise a pattern leaves them only in a
    /// folder in which `support` has one of them.
    signs: &'static [&'static str],
}

const SETTINGS: &[Settings] = &[
    Settings { files: &["GNUmakefile", "makefile", "Makefile"], signs: &[] },
    Settings { files: &["CMakeLists.txt", "CMake*Presets.json", "CTest*.cmake"], signs: &[] },
    Settings { files: &["pom.xml", "mvnw"], signs: &[] },
    Settings { files: &["{build,settings}.gradle*", "gradle.properties", "gradlew"], signs: &[] },
    Settings { files: &["Cargo.toml", "build.rs", "rust-toolchain*"], signs: &[] },
    Settings { files: &["go.mod", "go.work"], signs: &[] },
    Settings { files: &["*.{csproj,sln}", "Directory.Build.*", "global.json"], signs: &[] },
    Settings { files: &["package.json", "{jest,babel,vite,vitest,eslint}.config.*"], signs: &[] },
    Settings { files: &["{jest,babel}.config.*"], signs: &["jest"] },
    Settings {
        files: &[
            "conftest.py",
            "pytest.{ini,toml,py}",
            "{tox.ini,setup.cfg,pyproject.toml}",
            "{unittest,sitecustomize,usercustomize}.py",
        ],
        signs: &["pytest", "unittest", "conftest.py", "test_"],
    },
    Settings { files: &["ruff.toml", "pyproject.toml"], signs: &["ruff"] },
    Settings { files: &["eslint.config.*"], signs: &["eslint"] },
];

#[derive(Debug)]
pub struct HandIn {
    pub patterns: Vec<String>,
    /// The files and folders that `support` and `hidden_support` name.
    supplied: Vec<String>,
    /// The path of every file in those, apart from libraries.
    course_files: BTreeSet<String>,
    starter_files: BTreeSet<String>,
    /// The settings files that are the course's business: a folder, or `None` for every folder,
    /// and patterns for the names.
    reserved: Vec<(Option<String>, &'static [&'static str])>,
}

impl HandIn {
    /// `commands` is the text of all the course's commands and tools.
    pub(in crate::exercise) fn new(
        patterns: Vec<String>,
        supplied: Vec<String>,
        course_files: BTreeSet<String>,
        starter_files: BTreeSet<String>,
        commands: &str,
    ) -> Self {
        let mut reserved = Vec::new();
        for Settings { files, signs } in SETTINGS {
            let paths = || course_files.iter().map(|path| SlashPath::new(path));
            let is_shown = |sign: &&str| {
                commands.contains(sign) || paths().any(|path| path.file_name().starts_with(sign))
            };
            if signs.iter().any(is_shown) {
                reserved.push((None, *files));
            }
            for path in paths().filter(|path| fits_any(files, path.file_name())) {
                reserved.push((Some(path.folder().as_str().to_owned()), *files));
            }
        }
        Self { patterns, supplied, course_files, starter_files, reserved }
    }

    pub fn is_literal(pattern: &str) -> bool {
        !pattern.contains(['*', '?', '[', '{'])
    }

    /// Whether a part of a pattern spells out a hidden file or folder, such as `.gitignore`.
    pub fn is_dot_name(part: &str) -> bool {
        part.starts_with('.') && part != ".git" && Self::is_literal(part)
    }

    /// Returns the hidden files and folders that the patterns spell out. No others are handed in.
    pub fn dot_names(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().flat_map(|it| it.split('/')).filter(|part| Self::is_dot_name(part))
    }

    /// Whether `hand_in` gives this path in full.
    pub fn names(&self, path: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern == path)
    }

    /// Whether the file at this path is the student's.
    pub fn takes(&self, path: &str) -> bool {
        self.patterns.iter().any(|pattern| self.takes_by(pattern, path))
    }

    /// Whether one of the patterns takes the file at this path. A folder's name takes all in it.
    pub fn takes_by(&self, pattern: &str, path: &str) -> bool {
        if pattern == path {
            return true;
        }
        let fits = glob_match(pattern, path) || is_within(path, pattern);
        let is_junk = |part| junk::is_by_name(part) && !pattern.split('/').any(|own| own == part);
        fits && !path.split('/').any(is_junk)
            && !self.is_replaced(pattern, path)
            && !self.is_reserved(path)
    }

    /// Whether `support` stands in place of this file. A folder of `support` replaces the student's
    /// whole folder, unless the pattern itself leads into that folder.
    fn is_replaced(&self, pattern: &str, path: &str) -> bool {
        let clashes = |supplied: &String| {
            let replaces_folder = is_within(path, supplied) && !is_within(pattern, supplied);
            replaces_folder || is_within(supplied, path)
        };
        let mut own_and_above = SlashPath::new(path).ancestors();
        own_and_above.any(|path| self.course_files.contains(path.as_str()))
            || self.supplied.iter().any(clashes)
    }

    /// Whether a tool would obey this file in place of the course's settings. A file that the
    /// starter has is meant for the student to edit.
    pub fn is_reserved(&self, path: &str) -> bool {
        let file = SlashPath::new(path);
        let applies = |(folder, names): &(Option<String>, &[&str])| {
            folder.as_ref().is_none_or(|folder| folder == file.folder().as_str())
                && fits_any(names, file.file_name())
        };
        !self.starter_files.contains(path) && self.reserved.iter().any(applies)
    }

    /// Whether a pattern could match something below this folder.
    pub fn may_reach(&self, folder: &str) -> bool {
        self.patterns.iter().any(|pattern| {
            if pattern.contains('{') || is_within(folder, pattern) {
                return true;
            }
            let mut wanted = pattern.split('/');
            for part in folder.split('/') {
                match wanted.next() {
                    Some("**") => return true,
                    Some(name) if glob_match(name, part) => {}
                    _ => return false,
                }
            }
            true
        })
    }

    /// Returns the paths of the course's and the starter's files. They show where the top folder of
    /// a student's project is.
    pub fn landmarks(&self) -> impl Iterator<Item = &String> {
        self.course_files.union(&self.starter_files)
    }
}

/// Whether a file is a compiler's product. A build tool could take it for up to date, and the
/// student's source would then never be compiled.
pub fn is_compiled(path: &str, bytes: &[u8]) -> bool {
    const ENDINGS: [&str; 8] = ["o", "obj", "class", "pyc", "exe", "gch", "a", "so"];
    const STARTS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let is_binary = || bytes.iter().take(4096).any(|byte| *byte == 0);
    STARTS.iter().any(|start| bytes.starts_with(start))
        || (ENDINGS.contains(&SlashPath::new(path).extension().as_str()) && is_binary())
}

/// Whether `path` is `folder`, or lies below it.
fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn fits_any(patterns: &[&str], name: &str) -> bool {
    patterns.iter().any(|pattern| glob_match(pattern, name))
}

//! Edits a source file before it is passed to javac. Every line keeps its number.

use std::ops::Range;
use std::path::Path;

use harness_base::source::SourceFile;
use harness_base::value::Api;
use tree_sitter::Node;

use super::outline::{self, JavaFile};
use super::supplied;

/// These packages are imported with `*`, so that the student's own classes take precedence.
pub(crate) const IMPORTS: [&str; 4] =
    ["java.util", "java.util.function", "java.util.stream", "java.math"];

/// Says which code of the course is in the build, since that code may depend on the files'
/// packages.
#[derive(Clone, Copy)]
pub(crate) enum CourseCode {
    None,
    Library,
    /// The first file is a file of tests.
    Tests,
}

pub(crate) struct Unit<'a> {
    pub file: &'a SourceFile,
    /// The file's text, with removed code replaced by spaces, and with a class wrapped around any
    /// methods that were outside one.
    pub code: String,
    /// If imports are supplied, they go at this offset.
    pub imports_at: Option<usize>,
    /// The file had a package line, so it may depend on classes that were not handed in.
    pub is_from_project: bool,
}

impl<'a> Unit<'a> {
    /// Makes a unit of each file, and then of each supplied class that the files need.
    ///
    /// Package lines are normally left out, so that none can be invalid or separate a class from
    /// the files beside it. They stay in three cases: the files name each other by package; every
    /// file has one and a library may hold more of that package; or the first file is a course's
    /// test that has one, since tests are known by their package.
    pub(crate) fn all(
        files: &[&'a SourceFile],
        api: Option<&Api>,
        course: CourseCode,
    ) -> Vec<Self> {
        let outlines: Vec<_> = files.iter().map(|file| JavaFile::of(&file.text)).collect();
        let has_package = |outline: &JavaFile| !outline.package().is_empty();
        let keeps_packages = match course {
            CourseCode::None => false,
            CourseCode::Library => outlines.iter().all(has_package),
            CourseCode::Tests => has_package(&outlines[0]),
        } || outlines.iter().any(|outline| {
            let package = outline.package();
            let is_named =
                |class| files.iter().any(|file| outline::names_in_full(&file.text, package, class));
            !package.is_empty() && outline.type_names().into_iter().any(is_named)
        });
        let unit = |(index, outline): (usize, &JavaFile)| {
            let package = outline.package_line();
            let mut unit = Self {
                file: files[index],
                code: outline.text.to_owned(),
                imports_at: None,
                is_from_project: package.is_some(),
            };
            let mut header_end = 0;
            match package {
                Some(line) if keeps_packages => header_end = line.end,
                Some(line) => unit.leave_out(line),
                None => {}
            }
            if let Some(api) = api {
                unit.imports_at = Some(header_end);
                if index == 0 && !api.is_class {
                    unit.enclose_bare_methods(outline, api);
                }
            }
            unit
        };
        let package = match outlines[0].package_line() {
            Some(line) if keeps_packages => &outlines[0].text[line],
            _ => "",
        };
        let supplied = if api.is_some() { supplied::wanted_by(&outlines) } else { Vec::new() };
        let supplied = supplied.into_iter().map(|file| Self {
            file,
            code: format!("{package}{}", file.text),
            imports_at: None,
            is_from_project: false,
        });
        outlines.iter().enumerate().map(unit).chain(supplied).collect()
    }

    pub(crate) fn text(&self) -> String {
        let mut text = self.code.clone();
        if let Some(at) = self.imports_at {
            text.insert_str(at, &IMPORTS.map(|package| format!("import {package}.*; ")).concat());
        }
        text
    }

    /// Replaces a range with spaces, so that every other byte keeps its offset.
    pub(crate) fn leave_out(&mut self, range: Range<usize>) {
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        let blanks: String = self.code[range.clone()].bytes().map(blank).collect();
        self.code.replace_range(range, &blanks);
    }

    /// Puts a class around methods that stand outside any. `as_written` is the student's own file.
    fn enclose_bare_methods(&mut self, as_written: &JavaFile, api: &Api) {
        // An invalid package line can spoil the parse, so parse the file again if that line was
        // removed.
        let edited = (self.code != as_written.text).then(|| JavaFile::of(&self.code));
        let file = edited.as_ref().unwrap_or(as_written);
        let (top, classes) = (file.top_level(), file.type_names());
        if top.iter().all(|node| node.kind() != "method_declaration") {
            return;
        }
        if !classes.is_empty() && !file.entries(Some(api)).iter().any(|entry| top.contains(entry)) {
            return;
        }
        let is_header =
            |node: &&Node| matches!(node.kind(), "package_declaration" | "import_declaration");
        let Some(start) = top.iter().find(|node| !is_header(node)).map(Node::start_byte) else {
            return;
        };
        let name = if classes.contains(&"Solution") { "Solution_" } else { "Solution" };
        self.code.insert_str(start, &format!("class {name} {{ "));
        self.code.push_str("\n}");
    }
}

/// Returns the name that a file has in stack traces. It is an identifier, since newer versions of
/// Java name a class after it.
pub(crate) fn compiled_name(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let prefix = if stem.starts_with(char::is_alphabetic) { "" } else { "_" };
    format!("{prefix}{}.java", stem.replace(|c: char| !c.is_alphanumeric(), "_"))
}

//! Renames and edits a student's file for the compiler. Every line keeps its number.

use std::collections::BTreeSet;
use std::ops::Range;

use harness_base::source::SourceFile;

use super::outline::{Declaration, Import, Outline};
use crate::syntax::{Edit, edited, erase};

/// Returns the name under which the file at `index` of `Sources::all` is compiled. The student's
/// own name is not used, because Go treats names such as `a_test.go` specially, and cannot show
/// some other names in its messages.
pub(crate) fn compiled_name(index: usize) -> String {
    format!("submitted{index}.go")
}

pub(crate) struct Unit<'a> {
    pub file: &'a SourceFile,
    pub outline: &'a Outline<'a>,
    pub compiled_name: String,
    /// The file's own imports that have not been removed.
    pub imports: Vec<&'a Import<'a>>,
    pub supplied: BTreeSet<&'a str>,
    edits: Vec<Edit>,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(index: usize, file: &'a SourceFile, outline: &'a Outline<'a>) -> Self {
        let mut unit = Self {
            file,
            outline,
            compiled_name: compiled_name(index),
            imports: outline.imports.iter().collect(),
            supplied: BTreeSet::new(),
            edits: Vec::new(),
        };
        outline.constraints.iter().for_each(|line| unit.blank(line));
        unit
    }

    pub(crate) fn leave_out(&mut self, declaration: &Declaration) {
        match &declaration.function {
            // The parser cannot tell where the function ends, so it is renamed to `_` and left for
            // the compiler to judge.
            Some(function) if declaration.has_syntax_error => {
                self.edits.push((function.name_range.clone(), "_".to_owned()));
            }
            _ => self.blank(&declaration.range),
        }
    }

    /// Removes the imports for which `is_unwanted` holds, and says whether there were any.
    pub(crate) fn drop_imports(&mut self, is_unwanted: impl Fn(&Import) -> bool) -> bool {
        let dropped: Vec<_> = self.imports.extract_if(.., |import| is_unwanted(import)).collect();
        for import in &dropped {
            let rest = &self.file.text[import.whole.end..];
            let semicolon = rest.trim_start_matches([' ', '\t']).strip_prefix(';').unwrap_or(rest);
            self.blank(&(import.whole.start..self.file.text.len() - semicolon.len()));
        }
        !dropped.is_empty()
    }

    /// Returns the text to compile, in package `main` or else in the package that the file names.
    pub(crate) fn text(&self, in_main: bool) -> String {
        let imports: String =
            self.supplied.iter().map(|path| format!("; import {path:?}")).collect();
        let head = match self.outline.package.clone() {
            Some(name) if in_main => (name, format!("main{imports}")),
            Some(name) => (name.end..name.end, imports),
            None => (0..0, format!("package main{imports}; ")),
        };
        edited(&self.file.text, [head].into_iter().chain(self.edits.iter().cloned()))
    }

    fn blank(&mut self, range: &Range<usize>) {
        self.edits.push(erase(&self.file.text, range.clone()));
    }
}

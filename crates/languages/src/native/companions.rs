//! Finds which of the files around a main file belong to its program.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};

use super::Dialect;
use super::outline::{Function, Outline};
use super::standards::{UTHASH_HEADER, UTHASH_TYPE};

/// The folder in which a project keeps its public headers.
pub(crate) const PUBLIC: &str = "include";

/// Returns the files that the main file includes, and the source files that define what the
/// included headers declare.
pub(crate) fn find(dialect: &Dialect, main: &SourceFile, around: &Neighbours) -> Vec<SourceFile> {
    let mut program = Gathered { dialect, around, files: Vec::new(), outlines: Vec::new() };
    program.add(main.clone());
    if program.files.len() > 1 || !program.undefined().is_empty() {
        let candidates: Vec<_> = (around.names().iter())
            .filter(|name| dialect.extensions.contains(&SlashPath::new(name).extension().as_str()))
            .filter_map(|name| Some((around.read(name)?, OnceCell::new())))
            .collect();
        while let Some(next) = program.next_implementation(&candidates) {
            program.add(next.clone());
        }
    }
    program.files.split_off(1)
}

/// Returns the path at which the compiler first looks for a file that `includer` names in quotes.
pub(crate) fn beside(includer: &str, included: &str) -> Option<String> {
    SlashPath::new(includer).folder().resolve(included)
}

/// A function or a variable. Only its innermost scope is compared, since `using namespace` lets a
/// definition leave out the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Symbol<'a> {
    scope: Option<&'a String>,
    name: &'a str,
    is_function: bool,
}

impl<'a> Symbol<'a> {
    fn function(function: &'a Function) -> Self {
        Self { scope: function.scope.last(), name: &function.name, is_function: true }
    }

    fn variables(names: &'a BTreeSet<String>) -> impl Iterator<Item = Self> {
        names.iter().map(|name| Self { scope: None, name, is_function: false })
    }
}

struct Gathered<'a> {
    dialect: &'a Dialect,
    around: &'a Neighbours,
    files: Vec<SourceFile>,
    outlines: Vec<Outline>,
}

impl Gathered<'_> {
    fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }

    /// Adds a file and all that it includes.
    fn add(&mut self, file: SourceFile) {
        let mut waiting = vec![file];
        while let Some(file) = waiting.pop() {
            if self.has(&file.name) {
                continue;
            }
            let outline = Outline::of(self.dialect, [&file]);
            waiting.extend(outline.includes.iter().filter_map(|include| match include.quoted {
                true => self.find(&file.name, &include.name),
                false => self.find_public(&file.name, &include.name),
            }));
            // Online editors include uthash.h without being asked, so the file may not name it.
            if outline.words.contains(UTHASH_TYPE) {
                waiting.extend(self.find(&file.name, UTHASH_HEADER));
            }
            self.files.push(file);
            self.outlines.push(outline);
        }
    }

    /// Looks for an included file beside the includer. If it is not there, the letter case is
    /// ignored, as on Windows and macOS. Last, the other folders are searched, as a project's `-I`
    /// flag would do.
    fn find(&self, includer: &str, included: &str) -> Option<SourceFile> {
        let expected = beside(includer, included)?;
        self.around.read(&expected).or_else(|| {
            let names = self.around.names();
            if let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(&expected)) {
                return Some(SourceFile { name: expected, ..self.around.read(name)? });
            }
            self.around.read(names.iter().find(|name| Path::new(name).ends_with(included))?)
        })
    }

    /// Looks for a header in an `include` folder beside or above the includer. Projects often
    /// include such headers with angle brackets.
    fn find_public(&self, includer: &str, included: &str) -> Option<SourceFile> {
        let mut folders = Path::new(includer).ancestors().skip(1);
        folders.find_map(|folder| self.around.read(folder.join(PUBLIC).join(included).to_str()?))
    }

    fn undefined(&self) -> BTreeSet<Symbol<'_>> {
        let (mut declared, mut defined) = (BTreeSet::new(), BTreeSet::new());
        for outline in &self.outlines {
            declared.extend(outline.functions.iter().map(Symbol::function));
            declared.extend(Symbol::variables(&outline.externs));
            defined.extend(outline.definitions().map(Symbol::function));
            defined.extend(Symbol::variables(&outline.variables));
        }
        declared.retain(|symbol| !defined.contains(symbol));
        declared
    }

    /// Returns the next source file that belongs to the program. Such a file has no `main`, and
    /// either defines a missing symbol or is the `x.c` beside an included `x.h`. Files named after
    /// an included header are preferred, since other files may be old copies. Only they are
    /// accepted if they repeat a function that is already defined.
    fn next_implementation<'c>(
        &self,
        candidates: &'c [(SourceFile, OnceCell<Outline>)],
    ) -> Option<&'c SourceFile> {
        let undefined = self.undefined();
        let taken: BTreeSet<_> = self.outlines.iter().flat_map(exported).map(overload).collect();
        let bare = |name: &str| PathBuf::from(name.to_lowercase()).with_extension("");
        let headers: Vec<_> = self.files[1..].iter().map(|file| bare(&file.name)).collect();

        let rank = |(file, outline): &'c (SourceFile, OnceCell<Outline>)| {
            let own = bare(&file.name);
            let has_header = headers.iter().any(|header| header.file_name() == own.file_name());
            // Parsing every file of a large folder would take seconds.
            let is_likely = has_header || undefined.iter().any(|s| file.text.contains(s.name));
            if self.has(&file.name) || !is_likely {
                return None;
            }
            let outline = outline.get_or_init(|| Outline::of(self.dialect, [file]));
            let repeats = exported(outline).any(|function| taken.contains(&overload(function)));
            let is_needed = (exported(outline).map(Symbol::function))
                .chain(Symbol::variables(&outline.variables))
                .any(|symbol| undefined.contains(&symbol));
            let belongs =
                if repeats { is_needed && has_header } else { is_needed || headers.contains(&own) };
            if !belongs || outline.main().is_some() {
                return None;
            }
            Some((file, (!has_header, repeats)))
        };
        candidates.iter().filter_map(rank).min_by_key(|&(_, rank)| rank).map(|(file, _)| file)
    }
}

fn overload(function: &Function) -> (Symbol<'_>, usize) {
    (Symbol::function(function), function.params.len())
}

/// Returns the functions that other files can link to.
fn exported(outline: &Outline) -> impl Iterator<Item = &Function> {
    outline.definitions().filter(|function| !function.is_static && !function.is_in_class)
}

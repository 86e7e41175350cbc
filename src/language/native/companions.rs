//! Which of the files around a main file belong to its program.

use std::collections::BTreeSet;
use std::path::Path;

use super::Dialect;
use super::outline::Outline;
use crate::source::{self, Neighbours, SourceFile};

/// What the main file includes, and the files that define what those only declare.
pub fn companions(dialect: &Dialect, main: &SourceFile, around: &Neighbours) -> Vec<SourceFile> {
    let mut program = Program { dialect, around, files: Vec::new(), outlines: Vec::new() };
    program.add(main.clone());
    let mut candidates = None;
    while !program.undefined().is_empty() {
        let candidates = candidates.get_or_insert_with(|| sources_without_main(dialect, around));
        let Some(next) = program.next_implementation(candidates) else { break };
        program.add(next);
    }
    program.files.split_off(1)
}

/// Where the compiler first looks for a file that `includer` names in quotes.
pub fn beside(includer: &str, included: &str) -> Option<String> {
    source::normalise(&format!("./{includer}/../{included}"))
}

fn sources_without_main(dialect: &Dialect, around: &Neighbours) -> Vec<(SourceFile, Outline)> {
    (around.names().iter())
        .filter(|name| dialect.extensions.contains(&source::extension(name).as_str()))
        .filter_map(|name| around.read(name))
        .map(|file| (Outline::of(dialect, [&file]), file))
        .filter_map(|(outline, file)| outline.main().is_none().then_some((file, outline)))
        .collect()
}

struct Program<'a> {
    dialect: &'a Dialect,
    around: &'a Neighbours,
    files: Vec<SourceFile>,
    outlines: Vec<Outline>,
}

impl Program<'_> {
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
            let quoted = outline.includes.iter().filter(|include| include.quoted);
            waiting.extend(quoted.filter_map(|include| self.find(&file.name, &include.name)));
            self.files.push(file);
            self.outlines.push(outline);
        }
    }

    /// Looks beside the includer, then there in any letter case, as Windows and macOS do, then in
    /// the other folders, as a project's `-I` flag would.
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

    fn undefined(&self) -> BTreeSet<(&str, &str)> {
        let defined: BTreeSet<_> = self.outlines.iter().flat_map(defined).collect();
        let declared = self.outlines.iter().flat_map(|outline| {
            let functions = outline.functions.iter().map(|f| symbol(&f.scope, &f.name));
            functions.chain(outline.externs.iter().map(|name| ("", name.as_str())))
        });
        declared.filter(|symbol| !defined.contains(symbol)).collect()
    }

    /// The best file that defines something missing and nothing twice. One that is named like an
    /// included header beats an old copy of it.
    fn next_implementation(&self, candidates: &[(SourceFile, Outline)]) -> Option<SourceFile> {
        let undefined = self.undefined();
        let taken: BTreeSet<_> = self.outlines.iter().flat_map(exported).collect();
        let stem = |name: &str| Path::new(name).file_stem().map(|stem| stem.to_ascii_lowercase());
        let has_header = |name| self.files.iter().any(|file| stem(&file.name) == stem(name));
        (candidates.iter().filter(|(file, _)| !self.has(&file.name)))
            .filter(|(_, outline)| defined(outline).any(|symbol| undefined.contains(&symbol)))
            .map(|(file, outline)| {
                let repeats = exported(outline).any(|symbol| taken.contains(&symbol));
                (file, !has_header(&file.name), repeats)
            })
            .min_by_key(|&(_, lacks_header, repeats)| (lacks_header, repeats))
            .filter(|&(_, lacks_header, repeats)| !(lacks_header && repeats))
            .map(|(file, ..)| file.clone())
    }
}

/// A name with its innermost scope, since `using namespace` lets a definition leave out the others.
fn symbol<'a>(scope: &'a [String], name: &'a str) -> (&'a str, &'a str) {
    (scope.last().map_or("", String::as_str), name)
}

fn defined(outline: &Outline) -> impl Iterator<Item = (&str, &str)> {
    let functions = outline.definitions().map(|function| symbol(&function.scope, &function.name));
    functions.chain(outline.variables.iter().map(|name| ("", name.as_str())))
}

fn exported(outline: &Outline) -> impl Iterator<Item = ((&str, &str), usize)> {
    let visible = outline.definitions().filter(|function| !function.is_static);
    visible.map(|function| (symbol(&function.scope, &function.name), function.params.len()))
}

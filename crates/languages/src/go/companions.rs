//! Finds the other files that a Go file needs: those of its own package, and of the packages below
//! it.

use std::collections::BTreeSet;

use harness_base::path::{LetterCase, SlashPath};
use harness_base::source::{Neighbours, SourceFile};

use super::outline::{Declaration, Outline};

const MANIFEST: &str = "go.mod";
/// Go's built-in functions whose names students often reuse for functions of their own.
const BUILT_IN: &[&str] = &["min", "max", "clear", "copy", "print", "println"];

pub(crate) fn find(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    let mut files = vec![main.clone()];
    let names = match main.path().folder().as_str() {
        "" => neighbours.siblings(),
        _ => neighbours.names().to_vec(),
    };
    let siblings: Vec<_> = (names.iter())
        .filter(|name| is_source(name) && SlashPath::new(name).folder() == main.path().folder())
        .filter(|name| **name != main.name)
        .filter_map(|name| neighbours.read(name))
        .collect();
    if !siblings.is_empty() {
        files.extend(needed_siblings(main, &siblings));
    }

    let manifest = nearest_manifest(&main.name, neighbours);
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        next += 1;
        for import in Outline::of(&file.text).imports {
            let names = || neighbours.names().iter().map(String::as_str).filter(|n| is_source(n));
            let Some(folder) = imported_folder(import.path, manifest.as_ref(), names) else {
                continue;
            };
            if !files.iter().any(|file| file.path().folder() == folder) {
                let package = names().filter(|name| SlashPath::new(name).folder() == folder);
                files.extend(package.filter_map(|name| neighbours.read(name)));
            }
        }
    }
    files.extend(manifest);
    files.split_off(1)
}

pub(crate) fn is_manifest(file: &SourceFile) -> bool {
    file.path().file_name() == MANIFEST
}

fn nearest_manifest(main: &str, neighbours: &Neighbours) -> Option<SourceFile> {
    let mut folders = SlashPath::new(main).ancestors().skip(1);
    folders.find_map(|folder| neighbours.read(&folder.join(MANIFEST)))
}

/// Returns the folder of an import that starts with the name of the manifest's module.
fn folder_in_module(path: &str, manifest: &SourceFile) -> Option<String> {
    let line = manifest.text.lines().find_map(|line| line.trim().strip_prefix("module"))?;
    let module = line.split_whitespace().next()?.trim_matches('"');
    Some(manifest.path().folder().join(SlashPath::new(path).inside(SlashPath::new(module))?))
}

/// Returns the folder that an import such as `example.com/queens/board` or `./board` refers to. If
/// the import starts with the module name in go.mod, the rest of it is the folder. Otherwise it is
/// the longest folder path that the import ends with.
pub(crate) fn imported_folder<'a, Names: Iterator<Item = &'a str>>(
    path: &str,
    manifest: Option<&SourceFile>,
    file_names: impl FnOnce() -> Names,
) -> Option<SlashPath<'a>> {
    let folders = || file_names().map(|name| SlashPath::new(name).folder());
    if let Some(wanted) = manifest.and_then(|manifest| folder_in_module(path, manifest)) {
        return folders().find(|folder| *folder == SlashPath::new(&wanted));
    }
    // The common case, such as `fmt`, needs no search of the folders.
    let path = SlashPath::new(path);
    if !path.is_in_subfolder() {
        return None;
    }
    folders()
        .filter(|folder| (1..path.part_count()).contains(&folder.part_count()))
        .filter(|folder| path.ends_with(*folder, LetterCase::Matters))
        .max_by_key(|folder| folder.part_count())
}

fn is_source(name: &str) -> bool {
    SlashPath::new(name).extension() == "go" && !name.ends_with("_test.go")
}

/// Picks the files in the main file's folder that belong to its program. Go would compile them all,
/// but a student's folder may hold unrelated programs. So a file is picked only if it declares
/// something that is missing, and nothing that is already declared.
fn needed_siblings(main: &SourceFile, siblings: &[SourceFile]) -> Vec<SourceFile> {
    let mut package = Package::default();
    package.add(&Outline::of(&main.text));
    let mut candidates: Vec<_> =
        siblings.iter().map(|file| (file, Outline::of(&file.text))).collect();
    candidates.sort_by_key(|(_, outline)| (outline.declares("main"), outline.has_syntax_error));
    let mut needed = Vec::new();
    while let Some(index) = candidates.iter().position(|(_, outline)| package.needs(outline)) {
        let (file, outline) = candidates.remove(index);
        package.add(&outline);
        needed.push(file.clone());
    }
    needed
}

/// The names in the files that have been taken so far.
#[derive(Default)]
struct Package<'a> {
    declared: BTreeSet<&'a str>,
    functions: BTreeSet<&'a str>,
    methods: BTreeSet<(&'a str, &'a str)>,
    uses: BTreeSet<&'a str>,
    qualifiers: BTreeSet<&'a str>,
}

impl<'a> Package<'a> {
    fn add(&mut self, outline: &Outline<'a>) {
        self.declared.extend(outline.names().filter(|name| !["_", "init"].contains(name)));
        self.functions.extend(outline.functions());
        let is_imported = |name: &&str| outline.imports.iter().any(|import| import.name == *name);
        for declaration in &outline.declarations {
            self.methods.extend(method(declaration));
            self.uses.extend(declaration.uses.iter().filter(|name| **name != "_"));
            self.qualifiers.extend(declaration.qualifiers.iter().filter(|name| !is_imported(name)));
        }
    }

    fn needs(&self, file: &Outline) -> bool {
        let is_library = !file.has_syntax_error && !file.declares("main");
        let supplies = |declaration: &Declaration| match method(declaration) {
            Some((receiver, _)) => self.declared.contains(receiver),
            // No code refers to `init` by name. Its file is still needed if it may set the
            // package's variables.
            None if declaration.names == ["init"] => {
                let is_data = |name| self.declared.contains(name) && !self.functions.contains(name);
                is_library && declaration.free_names().any(is_data)
            }
            None => declaration.names.iter().any(|name| {
                (self.uses.contains(name) && (is_library || !BUILT_IN.contains(name)))
                    || (self.qualifiers.contains(name) && declaration.function.is_none())
            }),
        };
        let repeats = |declaration: &Declaration| {
            declaration.names.iter().any(|name| self.declared.contains(name))
                || method(declaration).is_some_and(|method| self.methods.contains(&method))
        };
        file.declarations.iter().any(supplies) && !file.declarations.iter().any(repeats)
    }
}

/// Returns the receiver's type and the name, if the declaration is a method.
fn method<'a>(declaration: &Declaration<'a>) -> Option<(&'a str, &'a str)> {
    let function = declaration.function.as_ref()?;
    Some((function.receiver?, function.name))
}

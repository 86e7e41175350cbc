//! The other files that a Go file needs: those of its own package, and the packages below it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use harness_base::source::{self, Neighbours, SourceFile};

use super::outline::{Declaration, Outline};

const MANIFEST: &str = "go.mod";
/// Functions of the language that people also write for themselves.
const BUILT_IN: &[&str] = &["min", "max", "clear", "copy", "print", "println"];

pub fn find(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    let mut files = vec![main.clone()];
    let names = match folder_of(&main.name) {
        "" => neighbours.siblings(),
        _ => neighbours.names().to_vec(),
    };
    let siblings: Vec<_> = (names.iter())
        .filter(|name| is_source(name) && folder_of(name) == folder_of(&main.name))
        .filter(|name| **name != main.name)
        .filter_map(|name| neighbours.read(name))
        .collect();
    files.extend(needed_siblings(main, &siblings));

    let manifest = nearest_manifest(&main.name, neighbours);
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        next += 1;
        for import in Outline::of(&file.text).imports {
            let names = || neighbours.names().iter().map(String::as_str).filter(|n| is_source(n));
            let Some(folder) = imported_folder(import.path, manifest.as_ref(), names) else {
                continue;
            };
            if !files.iter().any(|file| folder_of(&file.name) == folder) {
                let package = names().filter(|name| folder_of(name) == folder);
                files.extend(package.filter_map(|name| neighbours.read(name)));
            }
        }
    }
    files.extend(manifest);
    files.split_off(1)
}

pub fn is_manifest(file: &SourceFile) -> bool {
    Path::new(&file.name).ends_with(MANIFEST)
}

fn nearest_manifest(main: &str, neighbours: &Neighbours) -> Option<SourceFile> {
    let mut folders = Path::new(main).ancestors().skip(1);
    folders.find_map(|folder| neighbours.read(folder.join(MANIFEST).to_str()?))
}

/// The folder of an import that starts with the name of the manifest's module.
fn folder_in_module(path: &str, manifest: &SourceFile) -> Option<PathBuf> {
    let line = manifest.text.lines().find_map(|line| line.trim().strip_prefix("module"))?;
    let module = line.split_whitespace().next()?.trim_matches('"');
    Some(Path::new(folder_of(&manifest.name)).join(Path::new(path).strip_prefix(module).ok()?))
}

pub fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The folder that an import such as `example.com/queens/board` or `./board` means: by the
/// manifest, or else the one that it ends in.
pub fn imported_folder<'a, Names: Iterator<Item = &'a str>>(
    path: &str,
    manifest: Option<&SourceFile>,
    file_names: impl FnOnce() -> Names,
) -> Option<&'a str> {
    if let Some(wanted) = manifest.and_then(|manifest| folder_in_module(path, manifest)) {
        return file_names().map(folder_of).find(|folder| Path::new(folder) == wanted);
    }
    // Spares the common case, `fmt`, a search of the folders.
    path.contains('/').then_some(())?;
    (file_names().map(folder_of))
        .filter(|folder| path.strip_suffix(folder).is_some_and(|module| module.ends_with('/')))
        .max_by_key(|folder| folder.len())
}

fn is_source(name: &str) -> bool {
    source::extension(name) == "go" && !name.ends_with("_test.go")
}

/// Go joins a folder's files without naming them, so a file is taken when it declares something
/// that is missing, and nothing that is already there: that leaves out other programs.
fn needed_siblings(main: &SourceFile, siblings: &[SourceFile]) -> Vec<SourceFile> {
    let mut package = Package::default();
    package.add(&Outline::of(&main.text));
    let mut candidates: Vec<_> =
        siblings.iter().map(|file| (file, Outline::of(&file.text))).collect();
    candidates.sort_by_key(|(_, outline)| (outline.declares("main"), outline.broken));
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
        let is_library = !file.broken && !file.declares("main");
        let supplies = |declaration: &Declaration| match method(declaration) {
            Some((receiver, _)) => self.declared.contains(receiver),
            // Nothing names an `init`, but it may fill the package's variables.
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

/// A method's type and name.
fn method<'a>(declaration: &Declaration<'a>) -> Option<(&'a str, &'a str)> {
    let function = declaration.function.as_ref()?;
    Some((function.receiver?, function.name))
}

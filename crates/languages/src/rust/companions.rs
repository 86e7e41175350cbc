//! Finds the files of the surrounding Cargo package that a file uses without a `mod` line of its
//! own.

use std::collections::{BTreeMap, BTreeSet};

use harness_base::source::{Neighbours, SourceFile, Sources};

use super::edition;
use super::modules::{self, Reader};
use crate::syntax::{grammars, text_of};

/// Names that start a path without being a crate of the student's.
const BUILT_IN: &str = "std core alloc crate self super clippy rustfmt bool char str f32 f64 \
    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

pub(crate) fn find(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    let read = |name: &str| neighbours.read(name);
    let own = modules::tree(main, true, &read);
    let library = Library::of(&own, &read).map(|library| library.files);
    let siblings = siblings(&own, &read).into_values().flatten();
    let mut seen = BTreeSet::from([main.name.clone()]);
    let files = own.iter().cloned().chain(library.into_iter().flatten()).chain(siblings);
    let files = files.chain(edition::manifests(main, read));
    files.filter(|file| seen.insert(file.name.clone())).collect()
}

/// Reads the files that `find` found.
pub(crate) fn reader(sources: &Sources) -> impl Fn(&str) -> Option<SourceFile> {
    |name| sources.others.iter().find(|file| file.name == name).cloned()
}

/// The `lib.rs` that a program uses as a crate.
pub(crate) struct Library {
    /// The names by which the program may be using the library. Cargo.toml has the real name, but
    /// is often not handed in.
    pub names: BTreeSet<String>,
    /// The library's files, starting with lib.rs.
    pub files: Vec<SourceFile>,
}

impl Library {
    /// `program` starts with its main file.
    pub(crate) fn of(program: &[SourceFile], read: Reader) -> Option<Self> {
        let folder = program.first()?.path().folder();
        let folder = if folder.file_name() == "bin" { folder.folder() } else { folder };
        let root = read(&folder.resolve("lib.rs")?)?;
        let names: BTreeSet<_> = program.iter().flat_map(|file| crates(&file.text)).collect();
        let is_apart = program.iter().all(|file| file.name != root.name);
        (is_apart && !names.is_empty())
            .then(|| Self { names, files: modules::tree(&root, true, read) })
    }
}

/// Finds the modules that `files` refer to through `crate::` or `super::`, among the files beside
/// `files[0]`. In the student's project, another crate root declares these modules. Returns each
/// module's name and files, with the module's own file first.
pub(crate) fn siblings(files: &[SourceFile], read: Reader) -> BTreeMap<String, Vec<SourceFile>> {
    let mut found = BTreeMap::new();
    let Some(folder) = files.first().map(|file| file.path().folder()) else { return found };
    let mut wanted: Vec<_> = files.iter().flat_map(|file| from_above(&file.text)).collect();
    while let Some(name) = wanted.pop() {
        let paths = [".rs", "/mod.rs"].map(|end| format!("{name}{end}"));
        let file = paths.iter().find_map(|path| read(&folder.resolve(path)?));
        let is_new = |file: &SourceFile| files.iter().all(|own| own.name != file.name);
        if let Some(file) = file.filter(|file| is_new(file) && !found.contains_key(&name)) {
            let tree = modules::tree(&file, false, read);
            wanted.extend(tree.iter().flat_map(|file| from_above(&file.text)));
            found.insert(name, tree);
        }
    }
    found
}

/// Returns the names that follow `crate::` or `super::`, with all the names of a `use
/// crate::{...}`.
fn from_above(text: &str) -> Vec<String> {
    let tokens =
        if text.contains("crate::") || text.contains("super::") { tokens(text) } else { vec![] };
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (*token, &tokens[index + 1..]) {
            ("crate" | "super", ["::", "{", list @ ..]) => {
                names.extend(list.iter().take_while(|token| **token != ";"));
            }
            ("crate" | "super", ["::", name, ..]) => names.push(name),
            _ => {}
        }
    }
    names.into_iter().filter(|name| is_module_name(name)).map(|name| name.to_string()).collect()
}

/// Returns the names that may be external crates: the first segment of each path, except built-ins
/// and the file's own modules. The result may include imported names. That is harmless, since an
/// import shadows a crate of the same name.
fn crates(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let (mut starts, mut known) = (BTreeSet::new(), BTreeSet::from_iter(BUILT_IN.split(' ')));
    for window in tokens.windows(3) {
        match *window {
            ["mod" | "as", name, _] => known.insert(name),
            [before, name, "::"] if !["::", "."].contains(&before) => starts.insert(name),
            ["crate", name, ";"] => starts.insert(name),
            _ => continue,
        };
    }
    starts
        .difference(&known)
        .filter(|name| is_module_name(name))
        .map(|name| name.to_string())
        .collect()
}

fn is_module_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_lowercase())
        && token.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Returns the file's tokens. We search these, because the parser finds no paths inside a macro's
/// arguments.
fn tokens(text: &str) -> Vec<&str> {
    let Some(parsed) = grammars::RUST.parse(text) else { return Vec::new() };
    let leaves = parsed.nodes().filter(|node| node.child_count() == 0);
    leaves.map(|node| text_of(node, text)).collect()
}

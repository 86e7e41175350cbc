//! Follows `mod name;` and `include!` to the other files of a crate.

use harness_base::source::SourceFile;
use tree_sitter::Node;

use super::items::{Items, ModuleFile};
use crate::syntax::{descendants, field, grammars, text_of};

/// Finds a file by its name.
pub(crate) type Reader<'a> = &'a dyn Fn(&str) -> Option<SourceFile>;

/// Returns the files of the crate or module that starts in `first`. That file comes first.
pub(crate) fn tree(first: &SourceFile, is_root: bool, read: Reader) -> Vec<SourceFile> {
    let mut files = vec![first.clone()];
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        for name in named_files(&file, is_root && next == 0) {
            if !files.iter().any(|file| file.name == name) {
                files.extend(read(&name));
            }
        }
        next += 1;
    }
    files
}

/// Returns every file that the `mod` lines and `include!` macros of a file could mean.
fn named_files(file: &SourceFile, is_root: bool) -> Vec<String> {
    let Some(parsed) = grammars::RUST.parse(&file.text) else { return Vec::new() };
    let modules = Items::of(&parsed).module_files();
    let modules = modules.iter().flat_map(|module| file_names(module, file, is_root));
    let includes = parsed.nodes().filter_map(|node| included(node, &file.text));
    modules.chain(includes.filter_map(|name| file.path().folder().resolve(name))).collect()
}

/// Returns the file that a node names, if it is an `include!` or an `include_str!`.
fn included<'a>(node: Node, text: &'a str) -> Option<&'a str> {
    if node.kind() != "macro_invocation" || !field(node, "macro", text)?.contains("include") {
        return None;
    }
    let name = descendants(node).find(|part| part.kind() == "string_content")?;
    Some(text_of(name, text))
}

/// Returns the names under which rustc looks for a module that `file` declares.
pub(crate) fn file_names(module: &ModuleFile, file: &SourceFile, is_root: bool) -> Vec<String> {
    let (folder, base) = (file.path().folder(), file.path().file_name());
    // The modules of board.rs are in board/, but those of a root or a mod.rs are beside it.
    let below = if is_root || base == "mod.rs" { "." } else { base.trim_end_matches(".rs") };
    let inline = &module.inline_path;
    let module_folder = format!("{below}/{inline}");
    let names = match module.path {
        Some(path) if inline.is_empty() => vec![path.to_owned()],
        Some(path) => vec![format!("{module_folder}/{path}")],
        None => {
            [".rs", "/mod.rs"].map(|end| format!("{module_folder}/{}{end}", module.name)).to_vec()
        }
    };
    names.iter().filter_map(|name| folder.resolve(name)).collect()
}

//! Following `mod name;` and `include!` to the other files of a crate.

use harness_base::source::SourceFile;

use super::outline::{ModuleFile, Outline};

/// Finds a file by its name.
pub type Reader<'a> = &'a dyn Fn(&str) -> Option<SourceFile>;

/// The files of the crate, or of the module, that starts in `first`, which comes first.
pub fn tree(first: &SourceFile, is_root: bool, read: Reader) -> Vec<SourceFile> {
    let mut files = vec![first.clone()];
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        let outline = Outline::of(&file.text);
        let modules = (outline.module_files.iter())
            .flat_map(|module| file_names(module, &file, &outline, is_root && next == 0));
        let includes =
            (outline.includes.iter()).filter_map(|name| file.path().folder().resolve(name));
        for name in modules.chain(includes) {
            if !files.iter().any(|file| file.name == name) {
                files.extend(read(&name));
            }
        }
        next += 1;
    }
    files
}

/// The names under which rustc looks for a module that `file` declares.
pub fn file_names(
    module: &ModuleFile,
    file: &SourceFile,
    outline: &Outline,
    is_root: bool,
) -> Vec<String> {
    let (folder, base) = (file.path().folder(), file.path().file_name());
    // The modules of board.rs are in board/, but those of a root or a mod.rs are beside it.
    let below = if is_root || base == "mod.rs" { "." } else { base.trim_end_matches(".rs") };
    let inline = outline.scopes[module.scope].path.join("/");
    let home = format!("{below}/{inline}");
    let names = match module.path {
        Some(path) if inline.is_empty() => vec![path.to_owned()],
        Some(path) => vec![format!("{home}/{path}")],
        None => [".rs", "/mod.rs"].map(|end| format!("{home}/{}{end}", module.name)).to_vec(),
    };
    names.iter().filter_map(|name| folder.resolve(name)).collect()
}

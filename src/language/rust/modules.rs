//! Following `mod name;` and `include!` to the other files of a crate.

use super::outline::Outline;
use crate::source::{self, Neighbours, SourceFile};

pub fn companions(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    let mut files = vec![main.clone()];
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        for name in wanted_by(&file, next == 0).iter().filter_map(|name| source::normalise(name)) {
            if !files.iter().any(|file| file.name == name) {
                files.extend(neighbours.read(&name));
            }
        }
        next += 1;
    }
    files.split_off(1)
}

/// The names under which rustc looks for the file's modules and includes.
fn wanted_by(file: &SourceFile, is_root: bool) -> Vec<String> {
    let outline = Outline::of(&file.text);
    let (folder, base) = file.name.rsplit_once('/').unwrap_or((".", &file.name));
    // The modules of board.rs are in board/, but those of a root or a mod.rs are beside it.
    let below = if is_root || base == "mod.rs" { "." } else { base.trim_end_matches(".rs") };
    let mut names: Vec<_> =
        outline.includes.iter().map(|name| format!("{folder}/{name}")).collect();
    for module in &outline.module_files {
        let inline = outline.scopes[module.scope].path.join("/");
        let home = format!("{folder}/{below}/{inline}");
        match module.path {
            Some(path) if inline.is_empty() => names.push(format!("{folder}/{path}")),
            Some(path) => names.push(format!("{home}/{path}")),
            None => {
                names.extend([".rs", "/mod.rs"].map(|end| format!("{home}/{}{end}", module.name)))
            }
        }
    }
    names
}

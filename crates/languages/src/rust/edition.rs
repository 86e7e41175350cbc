//! Which edition of Rust a submission is written in.

use std::path::Path;

use harness_base::source::{SourceFile, Sources};
use toml::{Table, Value};

use crate::CompileError;

pub const DEFAULT: &str = "2021";
const MANIFEST: &str = "Cargo.toml";
/// What rustc says, under the default edition, of code for another.
const SIGNS: &[(&str, &str)] =
    &[("Rust 2024", "2024"), ("edition 2024", "2024"), ("[E0782]", "2018"), ("[E0783]", "2018")];

/// The manifests in and above the main file's folder, nearest first.
pub fn manifests(main: &SourceFile, read: impl Fn(&str) -> Option<SourceFile>) -> Vec<SourceFile> {
    let folders = Path::new(&main.name).ancestors().skip(1);
    folders.filter_map(|folder| read(folder.join(MANIFEST).to_str()?)).collect()
}

/// What Cargo would take from these manifests, unless they are unreadable or do not say.
pub fn declared(manifests: &[SourceFile]) -> Option<String> {
    let tables: Vec<Table> = manifests.iter().map_while(|file| file.text.parse().ok()).collect();
    let edition = match tables.first()?.get("package")?.get("edition") {
        None => "2015",
        Some(Value::String(edition)) => edition,
        // `edition.workspace = true`
        Some(_) => (tables.iter())
            .find_map(|table| table.get("workspace")?.get("package")?.get("edition")?.as_str())?,
    };
    let is_year = edition.len() == 4 && edition.starts_with("20") && edition.parse::<u16>().is_ok();
    is_year.then(|| edition.to_owned())
}

/// The edition that an error under the default one points to.
pub fn suggested_by(error: &CompileError) -> Option<&'static str> {
    SIGNS.iter().find(|(sign, _)| error.output.contains(sign)).map(|(_, edition)| *edition)
}

/// Whether the code uses what changed its meaning in 2021, where rustc's error does not say so.
pub fn may_be_2018(sources: &Sources) -> bool {
    let changed = [".into_iter()", "panic!("];
    sources.all().any(|file| changed.iter().any(|words| file.text.contains(words)))
}

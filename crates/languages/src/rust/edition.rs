//! Finds which edition of Rust a submission is written in.

use std::path::Path;

use harness_base::source::{SourceFile, Sources};
use toml::{Table, Value};

use crate::CompileError;

pub(crate) const DEFAULT: &str = "2021";
const MANIFEST: &str = "Cargo.toml";
/// Under the default edition, rustc says these things about code for another edition.
const SIGNS: &[(&str, &str)] =
    &[("Rust 2024", "2024"), ("edition 2024", "2024"), ("[E0782]", "2018"), ("[E0783]", "2018")];

/// Lists the manifests in and above the main file's folder, nearest first.
pub(crate) fn manifests(
    main: &SourceFile,
    read: impl Fn(&str) -> Option<SourceFile>,
) -> Vec<SourceFile> {
    let folders = Path::new(&main.name).ancestors().skip(1);
    folders.filter_map(|folder| read(folder.join(MANIFEST).to_str()?)).collect()
}

/// Returns the edition that Cargo would take from these manifests, if they can be read and give
/// one.
pub(crate) fn declared(manifests: &[SourceFile]) -> Option<String> {
    let tables: Vec<Table> = manifests.iter().map_while(|file| file.text.parse().ok()).collect();
    let edition = match tables.first()?.get("package")?.get("edition") {
        None => "2015",
        Some(Value::String(edition)) => edition,
        // The package has `edition.workspace = true`.
        Some(_) => (tables.iter())
            .find_map(|table| table.get("workspace")?.get("package")?.get("edition")?.as_str())?,
    };
    let is_year = edition.len() == 4 && edition.starts_with("20") && edition.parse::<u16>().is_ok();
    is_year.then(|| edition.to_owned())
}

/// Returns the edition that an error under the default edition points to.
pub(crate) fn suggested_by(error: &CompileError) -> Option<&'static str> {
    SIGNS.iter().find(|(sign, _)| error.output.contains(sign)).map(|(_, edition)| *edition)
}

/// Tells whether the code may need edition 2018. `.into_iter()` and `panic!` changed in 2021, and
/// rustc's errors about them do not mention the edition.
pub(crate) fn may_be_2018(sources: &Sources) -> bool {
    let changed = [".into_iter()", "panic!("];
    sources.all().any(|file| changed.iter().any(|words| file.text.contains(words)))
}

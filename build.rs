//! Hashes the source of every crate, so that no build or result made by other code is ever reused.
#![expect(clippy::disallowed_macros, reason = "Cargo reads what it prints")]

use std::path::Path;

/// A packaged copy has no `crates` folder. There, the lock file holds the other crates' checksums.
const SOURCES: [&str; 3] = ["src", "crates", "Cargo.lock"];

fn main() -> std::io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    for source in SOURCES.into_iter().filter(|source| Path::new(source).exists()) {
        println!("cargo::rerun-if-changed={source}");
        for item in walkdir::WalkDir::new(source).sort_by_file_name() {
            let item = item?;
            if item.file_type().is_file() {
                hasher.update(item.file_name().as_encoded_bytes());
                hasher.update(&std::fs::read(item.path())?);
            }
        }
    }
    println!("cargo::rustc-env=HARNESS_SOURCE_HASH={}", hasher.finalize());
    Ok(())
}

//! Hashes the source, so that no build or result made by other code is ever reused.
#![expect(clippy::disallowed_macros, reason = "Cargo reads what it prints")]

fn main() -> std::io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    for item in walkdir::WalkDir::new("src").sort_by_file_name() {
        let item = item?;
        if item.file_type().is_file() {
            hasher.update(item.path().as_os_str().as_encoded_bytes());
            hasher.update(&std::fs::read(item.path())?);
        }
    }
    println!("cargo::rustc-env=HARNESS_SOURCE_HASH={}", hasher.finalize());
    println!("cargo::rerun-if-changed=src");
    // See src/exercise/built_in.rs.
    println!("cargo::rustc-check-cfg=cfg(as_dependency)");
    if option_env!("CARGO_PRIMARY_PACKAGE").is_none() {
        println!("cargo::rustc-cfg=as_dependency");
    }
    Ok(())
}

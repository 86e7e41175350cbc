//! Only the sandbox and `harness_base::platform` may call the operating system directly.

use crate::support::project;

const UNIX_ONLY: [&str; 6] =
    ["os::unix", "os::fd", "libc::", "rustix", "signal_hook", "\"/dev/null\""];

#[test]
fn only_the_sandbox_calls_unix() {
    // Rust's driver is compiled with the student's code, and is no part of this crate.
    let exempt = ["crates/sandbox", "crates/base/src/platform", "crates/languages/src/rust/driver"]
        .map(project);
    let files = ["src", "crates"]
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(project(folder)))
        .map(|it| it.unwrap().into_path());
    let files: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .filter(|path| !exempt.iter().any(|folder| path.starts_with(folder)))
        .collect();
    assert!(files.contains(&project("src/lib.rs")));
    let mut found = Vec::new();
    for path in files {
        for (number, line) in (1..).zip(std::fs::read_to_string(&path).unwrap().lines()) {
            if UNIX_ONLY.iter().any(|sign| line.contains(sign)) {
                found.push(format!("{}:{number}: {}", path.display(), line.trim()));
            }
        }
    }
    assert!(found.is_empty(), "use or extend sandbox::platform:\n{}", found.join("\n"));
}

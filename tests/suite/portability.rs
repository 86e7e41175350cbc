//! A port to another system should have to change only `src/sandbox/`.

use crate::support::project;

const UNIX_ONLY: [&str; 6] =
    ["os::unix", "os::fd", "libc::", "rustix", "signal_hook", "\"/dev/null\""];

#[test]
fn only_the_sandbox_calls_unix() {
    // Rust's driver is compiled with the student's code, and is no part of this crate.
    let exempt = ["src/sandbox", "src/language/rust/driver"].map(project);
    let files = walkdir::WalkDir::new(project("src")).into_iter().map(|it| it.unwrap().into_path());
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

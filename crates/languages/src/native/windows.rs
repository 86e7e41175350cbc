//! Building C and C++ with MinGW's GCC or Clang.

use anyhow::{Result, ensure};

use crate::Job;

/// Refuses a compiler whose programs would not use MinGW's libraries, which our own code needs.
/// `account` is what the compiler says when given `-v`.
pub(crate) fn require_mingw(account: &str) -> Result<()> {
    let target = account.lines().find_map(|line| line.strip_prefix("Target: ")).unwrap_or_default();
    ensure!(
        target.contains("mingw") || target.contains("windows-gnu"),
        "it builds for {target}, and not for MinGW"
    );
    Ok(())
}

/// Returns the linker flags that wrap `main` for driver/windows.c, set the exercise's stack size,
/// and link statically so that the compiler's DLLs are not needed.
pub(crate) fn link_flags(job: &Job) -> [String; 3] {
    ["-Wl,--wrap=main".to_owned(), format!("-Wl,--stack,{}", job.stack), "-static".to_owned()]
}

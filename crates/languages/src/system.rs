//! The names and advice that differ between Linux, macOS and Windows, for every language.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use harness_base::platform::{self, SYSTEM, System};

/// The file that a compiled language's build leaves.
pub(crate) const EXECUTABLE: &str = by_system("program", "program", "program.exe");

pub(crate) const IS_WINDOWS: bool = matches!(SYSTEM, System::Windows);

/// Chooses the text for the system that this runs on.
pub(crate) const fn by_system(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    match SYSTEM {
        System::Linux => linux,
        System::MacOs => macos,
        System::Windows => windows,
    }
}

/// The path of the program with this name in `folder`.
pub(crate) fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(platform::exe_name(name))
}

/// A value for `PATH` that has `folder` first, and then the system's own programs.
pub(crate) fn search_path(folder: &Path) -> OsString {
    let systems_own = if IS_WINDOWS {
        Path::new(&env::var_os("SystemRoot").unwrap_or_default()).join("System32")
    } else {
        PathBuf::from(harness_sandbox::UNIX_PATH)
    };
    platform::join_paths([folder, &systems_own])
}

/// A path that a tool has printed, with the slashes that the names of source files have.
pub(crate) fn with_slashes(path: &str) -> String {
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

/// The folders to search for a tool after `PATH`. Their installers often leave them off it, and an
/// editor that is started from the Dock does not see Homebrew's.
pub(crate) fn usual_tool_folders() -> Vec<PathBuf> {
    let folders: &[&str] = match SYSTEM {
        System::Linux => &[],
        System::MacOs => &["/opt/homebrew/bin", "/usr/local/bin", "/usr/local/go/bin"],
        System::Windows => {
            &[r"C:\msys64\ucrt64\bin", r"C:\msys64\mingw64\bin", r"C:\msys64\clang64\bin"]
        }
    };
    folders.iter().map(PathBuf::from).collect()
}

/// Whether a program may only offer to install the real one. Windows has such a `python`, which
/// opens the Store, and macOS such a `javac`. Each works if the real one is installed its way.
pub(crate) fn may_be_placeholder(program: &Path) -> bool {
    let is_from_store = program.parent().is_some_and(|folder| folder.ends_with("WindowsApps"));
    is_from_store || (SYSTEM == System::MacOs && program == Path::new("/usr/bin/javac"))
}

//! The names and advice that differ between Linux, macOS and Windows, for every language.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use harness_base::platform::{self, SYSTEM, System};

/// The file name of the executable that a build produces in a compiled language.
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

/// Converts the separators in a path that a tool printed to `/`, as used in the names of source
/// files.
pub(crate) fn with_slashes(path: &str) -> String {
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

/// The folders to search for a tool after `PATH`. Installers often do not add them to `PATH`, and
/// an editor started from the macOS Dock does not have Homebrew's folder on its `PATH`.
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

/// Whether a program may be a stub that only offers to install the real tool. Examples are the
/// `python` on Windows that opens the Store, and `/usr/bin/javac` on macOS. A stub does work once
/// the real tool is installed, so it is kept as a last resort.
pub(crate) fn may_be_placeholder(program: &Path) -> bool {
    let is_from_store = program.parent().is_some_and(|folder| folder.ends_with("WindowsApps"));
    is_from_store || (SYSTEM == System::MacOs && program == Path::new("/usr/bin/javac"))
}

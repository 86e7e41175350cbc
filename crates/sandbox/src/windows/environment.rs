//! The variables that a command starts with.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use harness_base::platform;

use super::handles::wide;
use crate::command::USER_NAME;

/// These describe the machine, and runtimes fail in odd ways without them.
const INHERITED: [&str; 4] =
    ["SystemDrive", "NUMBER_OF_PROCESSORS", "PROCESSOR_ARCHITECTURE", "OS"];
/// These name the places in which programs keep temporary files and settings.
const SCRATCH_NAMES: [&str; 7] =
    ["TEMP", "TMP", "TMPDIR", "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

/// Each variable is kept under its name in capitals, since Windows ignores the case of names and
/// wants them sorted.
#[derive(Default)]
pub struct Environment(BTreeMap<OsString, (OsString, OsString)>);

impl Environment {
    pub fn new(program: &Path, scratch: &Path) -> Self {
        let mut environment = Self::default();
        for name in INHERITED {
            if let Some(value) = std::env::var_os(name) {
                environment.set(name, value);
            }
        }
        for name in SCRATCH_NAMES {
            environment.set(name, scratch);
        }
        let root = system_root();
        environment.set("SystemRoot", &root);
        environment.set("windir", &root);
        environment.set("ComSpec", command_interpreter());
        environment.set("PATHEXT", ".COM;.EXE;.BAT;.CMD");
        environment.set("USERNAME", USER_NAME);
        environment.set("USER", USER_NAME);
        // The program's own folder goes on PATH, because the tools that a compiler starts look
        // there for its DLLs.
        let mut folders = vec![root.join("System32"), root];
        if let Some(own_folder) = program.parent()
            && own_folder.is_absolute()
        {
            folders.insert(0, own_folder.to_owned());
        }
        environment.set("PATH", platform::join_paths(folders));
        environment
    }

    pub fn set(&mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) {
        let (name, value) = (name.as_ref(), value.as_ref());
        self.0.insert(name.to_ascii_uppercase(), (name.to_owned(), value.to_owned()));
    }

    /// Sets variables that tell the command to treat stdout as a terminal. Its stdout is really a
    /// pipe, so C and Python would otherwise buffer a prompt, and wait for input without showing
    /// it.
    pub fn mark_as_terminal(&mut self) {
        self.set("HARNESS_TERMINAL", "1");
        self.set("PYTHONUNBUFFERED", "1");
        self.set("TERM", "dumb");
    }

    pub fn search_path(&self) -> Option<&OsStr> {
        self.0.get(OsStr::new("PATH")).map(|(_, value)| value.as_os_str())
    }

    /// Returns the variables as `CreateProcessW` takes them.
    pub fn block(&self) -> io::Result<Vec<u16>> {
        let mut block = Vec::new();
        for (name, value) in self.0.values() {
            block.extend(wide([name.as_os_str(), value].join(OsStr::new("=")))?);
        }
        block.push(0);
        Ok(block)
    }
}

pub fn command_interpreter() -> PathBuf {
    system_root().join(r"System32\cmd.exe")
}

fn system_root() -> PathBuf {
    std::env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into()).into()
}

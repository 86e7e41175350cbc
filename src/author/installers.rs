//! Puts the wheels and archives that install this harness into a handout, with installation
//! instructions for each system.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::draft;
use harness_base::text::{self, MIB};

use super::handout::Existing;

const FOLDER: &str = "install-harness";
const INSTRUCTIONS: &str = "README.txt";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const LARGEST_FILE: u64 = 512 * MIB;

/// A system for which `scripts/build-wheels` writes a wheel and an archive.
struct Target {
    title: &'static str,
    /// Two strings that both appear in the file name of this system's wheel.
    wheel_tags: [&'static str; 2],
    archive_ending: &'static str,
    /// The command that installs a wheel with the tools that a student there is likely to have.
    installer: &'static str,
}

const TARGETS: [Target; 4] = [
    Target {
        title: "Windows",
        wheel_tags: ["-win_", "amd64"],
        archive_ending: "windows-x86_64.zip",
        installer: "py -m pip install",
    },
    Target {
        title: "macOS on Apple silicon",
        wheel_tags: ["-macosx_", "arm64"],
        archive_ending: "macos-aarch64.tar.gz",
        installer: "pipx install",
    },
    Target {
        title: "Linux on x86-64",
        wheel_tags: ["-manylinux", "x86_64"],
        archive_ending: "linux-x86_64.tar.gz",
        installer: "pipx install",
    },
    Target {
        title: "Linux on AArch64",
        wheel_tags: ["-manylinux", "aarch64"],
        archive_ending: "linux-aarch64.tar.gz",
        installer: "pipx install",
    },
];

/// Files that have been read and checked, and are ready to be written.
pub struct Installers {
    pub folder: PathBuf,
    /// The titles of the systems that have a file.
    pub systems: Vec<&'static str>,
    /// Each file's name and content, with the instructions last.
    files: Vec<(String, Vec<u8>)>,
}

impl Installers {
    /// Reads this version's wheels and archives from `dist`, for the handout in `out`.
    pub fn read(dist: &Path, out: &Path, existing: Existing) -> Result<Self> {
        let names = names_in(dist).with_context(|| {
            format!(
                "cannot read {}; give --with-harness the folder that scripts/build-wheels wrote",
                dist.display()
            )
        })?;
        let mut installers =
            Self { folder: out.join(FOLDER), systems: Vec::new(), files: Vec::new() };
        let mut instructions = format!(
            "Installing harness {VERSION}\n\nOpen a terminal in this folder, and follow the lines for your system.\n"
        );
        for target in &TARGETS {
            let wheel = names.iter().find(|name| target.is_its_wheel(name));
            let archive = names.iter().find(|name| target.is_its_archive(name));
            if wheel.is_none() && archive.is_none() {
                continue;
            }
            for name in wheel.into_iter().chain(archive) {
                installers
                    .files
                    .push((name.clone(), text::read_bytes(&dist.join(name), LARGEST_FILE)?));
            }
            installers.systems.push(target.title);
            instructions += &target.instructions(wheel, archive);
        }
        ensure!(
            !installers.files.is_empty(),
            "{} has no wheel or archive of harness {VERSION}; scripts/build-wheels makes them from the source",
            dist.display()
        );
        instructions += "\nThen open a new terminal and run `harness doctor`. It says what your language needs.\n";
        installers.files.push((INSTRUCTIONS.to_owned(), instructions.into_bytes()));
        if existing == Existing::Keep {
            installers.refuse_to_replace()?;
        }
        Ok(installers)
    }

    fn refuse_to_replace(&self) -> Result<()> {
        for (name, content) in &self.files {
            let path = self.folder.join(name);
            ensure!(
                !fs::read(&path).is_ok_and(|earlier| earlier != *content),
                "{} already exists, and was left as it is; replace it with --update, or give --out another folder",
                path.display()
            );
        }
        Ok(())
    }

    pub fn write(&self) -> Result<()> {
        let unwritable = || format!("cannot write to {}", self.folder.display());
        fs::create_dir_all(&self.folder).with_context(unwritable)?;
        for (name, content) in &self.files {
            draft::replace(&self.folder.join(name), content).with_context(unwritable)?;
        }
        Ok(())
    }
}

impl Target {
    fn is_its_wheel(&self, name: &str) -> bool {
        // The name goes into a command that students paste, so it must have no character that is
        // special to a shell.
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        is_plain
            && name.starts_with(&format!("harness_grader-{VERSION}-"))
            && name.ends_with(".whl")
            && self.wheel_tags.iter().all(|tag| name.contains(tag))
    }

    fn is_its_archive(&self, name: &str) -> bool {
        name == format!("harness-{VERSION}-{}", self.archive_ending)
    }

    fn instructions(&self, wheel: Option<&String>, archive: Option<&String>) -> String {
        let mut lines = format!("\n{}\n", self.title);
        if let Some(wheel) = wheel {
            lines += &format!("  With Python:  {} ./{wheel}\n", self.installer);
            lines += &format!("  With uv:      uv tool install ./{wheel}\n");
        }
        if let Some(archive) = archive {
            lines += &format!(
                "  By hand:      unpack {archive}, and move the program to a folder on your PATH\n"
            );
        }
        lines
    }
}

fn names_in(folder: &Path) -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for item in fs::read_dir(folder)? {
        names.push(item?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

//! Asks javac which JDK it belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::platform::Canonical;
use harness_sandbox::Command;

use super::jdk::OLDEST_RELEASE;
use crate::Toolchain;
use crate::facts::Facts;
use crate::system::program_in;
use crate::toolchain::ask;

pub(crate) fn inspect(found: &Command) -> Result<Toolchain> {
    // On Windows, the path of the JDK would come in the user's code page.
    let question =
        found.clone().args(["-J-Dstderr.encoding=UTF-8", "-J-Dsun.stderr.encoding=UTF-8"]);
    let said = ask(&question.args(["-J-XshowSettings:properties", "-J-version"]))?;
    let property = |name: &str| {
        (said.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = ")))
            .with_context(|| format!("it does not report its {name}"))
    };
    let (version, release) = (property("java.version")?, property("java.specification.version")?);
    // Up to Java 8, the release is written as `1.8`, which is not a whole number.
    let java_release = release.parse().unwrap_or(0);
    ensure!(java_release >= OLDEST_RELEASE, "Java {version} is too old");
    let home = PathBuf::from(property("java.home")?);
    let bin = home.join("bin");
    let args = found.args.iter().map(|arg| arg.to_string_lossy().into_owned());
    Ok(Toolchain {
        version: format!("javac {version}"),
        programs: vec![
            program_in(&bin, "javac"),
            program_in(&bin, "java"),
            home.join("lib/modules"),
        ],
        args: args.filter(|arg| !arg.starts_with("-J")).collect(),
        readable: own_files(&home).into_iter().collect(),
        facts: Facts { java_release, ..Facts::default() },
        ..Toolchain::default()
    })
}

/// Lists the JDK's folders, and the settings that distributions keep in /etc and link to.
fn own_files(home: &Path) -> BTreeSet<PathBuf> {
    let folders = ["conf", "lib"].map(|name| home.join(name));
    let links = (folders.iter().flat_map(walkdir::WalkDir::new).flatten())
        .filter(walkdir::DirEntry::path_is_symlink)
        .map(walkdir::DirEntry::into_path);
    links.chain(folders.clone()).filter_map(|path| path.canonical().ok()).collect()
}

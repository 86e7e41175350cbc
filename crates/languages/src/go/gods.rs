//! Finds an installed copy of gods, the library of containers that online editors supply.

use harness_base::platform::Canonical;
use std::env;
use std::path::{Path, PathBuf};

pub(crate) const IMPORT_PATH: &str = "github.com/emirpasic/gods";
/// Installing gods in a usual place changes one of these folders, which makes the harness inspect
/// the toolchain again.
pub(crate) const DEBIAN_FOLDER: &str = "/usr/share/gocode/src/github.com/emirpasic";
pub(crate) const HOME_MODULES: &str = "go/pkg/mod/github.com/emirpasic";
pub(crate) const HOME_MODULES_V2: &str = "go/pkg/mod/github.com/emirpasic/gods";

/// Lists the import path and the folder of each major version that is installed and that the Go in
/// `root` can compile.
pub(crate) fn installed(root: &Path, gopath: &str, module_cache: &str) -> Vec<(String, PathBuf)> {
    let copy = |path: String| {
        let sources = env::split_paths(gopath).chain([PathBuf::from("/usr/share/gocode")]);
        let mut sources = sources.map(|root| root.join("src").join(&path));
        let folder = newest_module(&Path::new(module_cache).join(&path))
            .or_else(|| sources.find(|folder| folder.is_dir()))?;
        Some((path, folder.canonical().ok()?))
    };
    let second = root.join("src/cmp").is_dir().then(|| format!("{IMPORT_PATH}/v2"));
    [IMPORT_PATH.to_owned()].into_iter().chain(second).filter_map(copy).collect()
}

/// The module cache keeps each version as `gods@v1.18.1`.
fn newest_module(path: &Path) -> Option<PathBuf> {
    let prefix = format!("{}@v", path.file_name()?.to_str()?);
    let versions = path.parent()?.read_dir().ok()?.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let numbers = name.strip_prefix(&prefix)?.split('.').map(|part| part.parse::<u32>().ok());
        Some((numbers.collect::<Vec<_>>(), entry.path()))
    });
    versions.max().map(|(_, folder)| folder)
}

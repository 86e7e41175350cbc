//! What each language remembers about its toolchain, besides the version and the paths.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A language's `inspect` fills in that language's field, and leaves the others empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub native: NativeFacts,
    pub python: PythonFacts,
    pub go: GoFacts,
    /// The JDK's major version: 17 for Java 17.0.15.
    pub java_release: u32,
    /// This is rustc's own target, such as `x86_64-pc-windows-msvc`.
    pub rust_host: String,
    /// Whether Node can create a realm (a `vm` context) with an ordinary global object. Without
    /// that, cases cannot share a host.
    pub node_has_realms: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NativeFacts {
    pub is_clang: bool,
    /// The value for `-fuse-ld=`, if a working linker was found that is faster than the default
    /// one.
    pub fast_linker: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PythonFacts {
    /// The folders that hold installed packages, joined into one string as in `PYTHONPATH`.
    pub package_path: String,
    /// The path that was used to start Python. In a virtual environment, it may be a symlink to the
    /// real interpreter.
    pub launcher: PathBuf,
    /// This is the value for `PYTHONUSERBASE`.
    pub user_base: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GoFacts {
    /// This is the value for `GOROOT`.
    pub root: String,
    /// Code may import the packages with these paths.
    pub packages: Vec<String>,
    /// Maps the import path of each installed third-party library to its folder.
    pub libraries: BTreeMap<String, String>,
    /// Up to Go 1.19 the standard library is shipped compiled. This is then its folder.
    pub shipped: Option<PathBuf>,
    /// The standard library is compiled with these `-gcflags`.
    pub gcflags: String,
}

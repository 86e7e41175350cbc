//! Compiles Go's standard library into shared products, called layers, which every build can read
//! and none can write to.
//!
//! The base layer holds the packages that the driver imports, such as `fmt`. Any other package gets
//! its own layer when it is first imported, and so does the driver. The whole gods library is one
//! layer. The only text of a submission that reaches the `go` command is the name of an installed
//! package.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::cache::Key;
use harness_base::platform;
use harness_base::text;
use harness_sandbox::{Command, Ending, Limits, Measurements};
use walkdir::{DirEntry, WalkDir};

use crate::build_context::COMPILE_LIMITS;
use crate::facts::GoFacts;
use crate::nodes::field_names;
use crate::system::{IS_WINDOWS, with_slashes};
use crate::{BuildContext, BuildError, Toolchain};

/// These are indexes into `Toolchain::programs`, where the `go` command is first.
pub(crate) const COMPILER: usize = 1;
pub(crate) const LINKER: usize = 2;

/// Every submission imports this package, which sets the stack limit.
pub(crate) const LIMITS_PATH: &str = "harness.invalid/limits";
const LIMITS_SOURCE: [(&str, &str); 1] = [("limits.go", include_str!("driver/limits.go"))];
pub(crate) const DRIVER_PATH: &str = "harness.invalid/driver";
const DRIVER: [(&str, &str); 7] = [
    ("names.go", concat!("package driver\nconst fieldNames = \"", field_names!(), "\"\n")),
    ("driver.go", include_str!("driver/driver.go")),
    ("clock.go", include_str!("driver/clock.go")),
    ("nodes.go", include_str!("driver/nodes.go")),
    ("reply.go", include_str!("driver/reply.go")),
    ("request.go", include_str!("driver/request.go")),
    ("system.go", DRIVER_FOR_SYSTEM),
];
const DRIVER_FOR_SYSTEM: &str = if IS_WINDOWS {
    include_str!("driver/system_windows.go")
} else {
    include_str!("driver/system_unix.go")
};
const DRIVER_IMPORTS: &[&str] = &[
    "fmt",
    "io",
    "math",
    "os",
    "reflect",
    "runtime",
    "runtime/debug",
    "sort",
    "strconv",
    "strings",
    "syscall",
];
/// The name of a layer's index file, which has one `import/path=archive` line for each package.
const INDEX: &str = "index";
const GO_CACHE: &str = "go-cache";
const GO_PATH: &str = "go-path";
const NOT_PUBLIC: &[&str] =
    &["cmd", "internal", "vendor", "testdata", "builtin", "examples", "testutils"];
/// Compiling Go's runtime takes far longer than compiling a submission, so it gets longer time
/// limits.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(600), wall: Duration::from_secs(600), ..COMPILE_LIMITS };

/// Gathers the facts about a toolchain that this module needs. Each of the installed `libraries`
/// has an import path and a folder.
pub(crate) fn survey(
    root: &Path,
    tools: &Path,
    libraries: &[(String, PathBuf)],
) -> Result<GoFacts> {
    let source = root.join("src");
    let mut packages = packages_in(&source);
    ensure!(!packages.is_empty(), "{} holds no standard library", source.display());
    let mut folders = BTreeMap::new();
    for (path, folder) in libraries {
        packages.extend(packages_in(folder).iter().map(|package| format!("{path}/{package}")));
        folders.insert(path.clone(), folder.to_string_lossy().into_owned());
    }
    let for_host = tools.file_name().map(|host| root.join("pkg").join(host));
    let shipped = for_host.filter(|folder| folder.join("runtime.a").is_file());
    // Passing any `-gcflags` would make Go compile a shipped library again.
    let flags = if shipped.is_some() { "" } else { "all=-dwarf=false" };
    Ok(GoFacts {
        root: root.to_string_lossy().into_owned(),
        packages,
        libraries: folders,
        shipped,
        gcflags: flags.to_owned(),
    })
}

/// Lists the public packages below a folder, sorted.
fn packages_in(source: &Path) -> Vec<String> {
    let is_public = |item: &DirEntry| {
        let name = item.file_name().to_string_lossy();
        !NOT_PUBLIC.contains(&&*name) && !name.starts_with('_')
    };
    let files = WalkDir::new(source).into_iter().filter_entry(is_public).flatten();
    let mut packages: Vec<String> = files
        .filter(|item| item.depth() > 1 && item.path().extension().is_some_and(|e| e == "go"))
        .filter_map(|item| {
            Some(with_slashes(item.path().parent()?.strip_prefix(source).ok()?.to_str()?))
        })
        .collect();
    packages.sort();
    packages.dedup();
    packages
}

/// Returns the import path and the folder of the library that holds a package, unless the package
/// is standard.
fn library_of<'a>(toolchain: &'a Toolchain, package: &str) -> Option<(&'a String, &'a String)> {
    // The paths are in reverse order, so `gods/v2` is tried before `gods`.
    let mut libraries = toolchain.facts.go.libraries.iter().rev();
    libraries.find(|(path, _)| Path::new(package).starts_with(path))
}

pub(crate) fn is_installed(toolchain: &Toolchain, path: &str) -> bool {
    toolchain.facts.go.packages.iter().any(|package| package == path)
}

/// Finds the standard package that `name` most likely means: `rand` is `math/rand`.
pub(crate) fn package_named<'a>(toolchain: &'a Toolchain, name: &str) -> Option<&'a str> {
    toolchain
        .facts
        .go
        .packages
        .iter()
        .map(String::as_str)
        .filter(|path| path.rsplit('/').next() == Some(name))
        .min_by_key(|path| !(path.starts_with("math/") || path.starts_with("text/")))
}

/// Returns the command for a Go tool. `HOME` and `APPDATA` are emptied, so that Go neither records
/// telemetry nor starts a process to upload it.
pub(crate) fn tool(toolchain: &Toolchain, index: usize) -> Command {
    let command = Command::new(&toolchain.programs[index]).env("GOROOT", &toolchain.facts.go.root);
    command.env("HOME", "").env("APPDATA", "")
}

/// Holds the packages that a build can import so far.
pub(crate) struct Library {
    base: PathBuf,
    archives: BTreeMap<String, PathBuf>,
}

impl Library {
    pub(crate) fn open(context: &BuildContext) -> Result<Self> {
        let base = context.shared(Self::key().with("base"), |context| {
            let index = match &context.toolchain.facts.go.shipped {
                Some(folder) => index_of_shipped(folder),
                None => compile_packages(context, DRIVER_IMPORTS, None)?,
            };
            let mut library = Self { base: PathBuf::new(), archives: BTreeMap::new() };
            library.add_index(context.folder, &index);
            let own = library.compile_ours(context, LIMITS_PATH, &LIMITS_SOURCE)?;
            Ok(context.write(INDEX, index + &own)?)
        })?;
        let mut library = Self { base: base.folder.clone(), archives: BTreeMap::new() };
        library.add_layer(&base.folder)?;
        Ok(library)
    }

    /// Makes the driver importable. A whole program has no need of it.
    pub(crate) fn require_driver(&mut self, context: &BuildContext) -> Result<()> {
        let layer = context.shared(Self::key().with("driver"), |context| {
            let index = Self::open(context)?.compile_ours(context, DRIVER_PATH, &DRIVER)?;
            Ok(context.write(INDEX, index)?)
        })?;
        self.add_layer(&layer.folder)
    }

    /// Compiles a package of the harness's into a layer, and returns its line of the `INDEX` file.
    fn compile_ours(
        &self,
        context: &BuildContext,
        path: &str,
        files: &[(&str, &str)],
    ) -> Result<String, BuildError> {
        context.write("importcfg", self.importcfg())?;
        files.iter().try_for_each(|(name, text)| context.write(name, text))?;
        let command = tool(context.toolchain, COMPILER)
            .args(["-p", path, "-importcfg", "importcfg", "-dwarf=false", "-c=4", "-pack"])
            .args(["-o", "ours.a"])
            .args(files.iter().map(|(name, _)| name));
        succeeded(context.run(command)?)?;
        Ok(format!("{path}=ours.a\n"))
    }

    /// Makes an installed package importable.
    pub(crate) fn require(&mut self, context: &BuildContext, path: &str) -> Result<()> {
        if self.archives.contains_key(path) || path == "unsafe" {
            return Ok(());
        }
        let library = library_of(context.toolchain, path);
        let name = library.map_or(path, |(name, _)| name);
        let layer = context.shared(Self::key().with("package").with(name), |context| {
            // Opening the library lets this context's compilers read the base layer.
            Self::open(context)?;
            let mut packages = vec![path];
            if let Some((name, folder)) = library {
                link_source(context, name, folder).context("cannot prepare a library's source")?;
                let all = context.toolchain.facts.go.packages.iter().map(String::as_str);
                packages = all.filter(|p| library_of(context.toolchain, p) == library).collect();
            }
            let index = compile_packages(context, &packages, Some(&self.base))?;
            let _ = fs::remove_dir_all(context.folder.join(GO_PATH));
            Ok(context.write(INDEX, index)?)
        })?;
        self.add_layer(&layer.folder)
    }

    pub(crate) fn add(&mut self, path: &str, archive: PathBuf) {
        self.archives.entry(path.to_owned()).or_insert(archive);
    }

    /// Writes the file that the compiler and the linker take as `-importcfg`.
    pub(crate) fn importcfg(&self) -> String {
        (self.archives.iter())
            .map(|(path, archive)| format!("packagefile {path}={}\n", archive.display()))
            .collect()
    }

    fn key() -> Key {
        Key::new("go library").with_all(DRIVER.iter().chain(&LIMITS_SOURCE).map(|(_, text)| text))
    }

    fn add_layer(&mut self, folder: &Path) -> Result<()> {
        let index = fs::read_to_string(folder.join(INDEX)).context("cannot read Go's library")?;
        self.add_index(folder, &index);
        Ok(())
    }

    fn add_index(&mut self, folder: &Path, index: &str) {
        for (path, archive) in index.lines().filter_map(|line| line.split_once('=')) {
            self.add(path, folder.join(archive));
        }
    }
}

/// Returns the text of an `INDEX` file for the archives that Go has shipped in this folder.
fn index_of_shipped(folder: &Path) -> String {
    let line = |item: DirEntry| {
        let path = item.path().strip_prefix(folder).ok()?.to_str()?.strip_suffix(".a")?;
        Some(format!("{}={}\n", with_slashes(path), item.path().display()))
    };
    WalkDir::new(folder).into_iter().flatten().filter_map(line).collect()
}

fn link_source(context: &BuildContext, path: &str, folder: &str) -> std::io::Result<()> {
    let link = context.folder.join(GO_PATH).join("src").join(path);
    fs::create_dir_all(link.parent().unwrap_or(&link))?;
    platform::link_or_copy(folder, link)
}

/// Compiles `packages` and their dependencies, reusing what the layer `below` has already compiled.
/// Returns the text of the new layer's `INDEX` file.
fn compile_packages(
    context: &BuildContext,
    packages: &[&str],
    below: Option<&Path>,
) -> Result<String, BuildError> {
    let cache = context.folder.join(GO_CACHE);
    if let Some(below) = below {
        lend(below, &cache).context("cannot prepare Go's build cache")?;
    }
    let command = tool(context.toolchain, 0)
        .env("GOCACHE", &cache)
        .env("GOPATH", context.folder.join(GO_PATH))
        .env("GO111MODULE", "off")
        .env("GOTOOLCHAIN", "local")
        .env("CGO_ENABLED", "0")
        .args([
            "list",
            "-export",
            "-deps",
            "-f",
            "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}",
        ])
        .args(["-gcflags", &context.toolchain.facts.go.gcflags])
        .args(packages);
    let listed = succeeded(context.run_within(command, LIMITS)?)?;
    keep(&cache, context.folder, below).context("cannot store Go's library")?;
    // The cache will rename the layer's folder, so archives in it are listed by file name and not
    // by full path.
    let entry = |(path, archive): (&str, &str)| {
        let archive = Path::new(archive);
        let name =
            if archive.starts_with(&cache) { archive.file_name()?.as_ref() } else { archive };
        Some(format!("{path}={}\n", name.display()))
    };
    Ok(listed.lines().filter_map(|line| entry(line.split_once('=')?)).collect())
}

/// Fills a Go build cache with links to a layer's files. Go expects each file in a subfolder named
/// after the first two hex digits of its name.
fn lend(layer: &Path, cache: &Path) -> std::io::Result<()> {
    for file in fs::read_dir(layer)? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.ends_with("-a") || name.ends_with("-d") {
            let folder = cache.join(&name[..2]);
            fs::create_dir_all(&folder)?;
            platform::link_or_copy(layer.join(&name), folder.join(name))?;
        }
    }
    Ok(())
}

/// Moves the files that `go` added to its build cache into the layer, and then deletes the build
/// cache.
fn keep(cache: &Path, layer: &Path, below: Option<&Path>) -> std::io::Result<()> {
    for item in WalkDir::new(cache).min_depth(2) {
        let item = item?;
        // On a system without links, `lend` made copies. Skip them, since the layer below already
        // has those files.
        let is_lent = below.is_some_and(|below| below.join(item.file_name()).exists());
        if item.file_type().is_file() && !is_lent {
            platform::rename(item.path(), layer.join(item.file_name()))?;
        }
    }
    platform::remove_dir_all(cache)
}

fn succeeded(run: Measurements) -> Result<String> {
    let printed = text::from_output(&run.stdout);
    if run.ending == Ending::Exited(0) {
        return Ok(printed);
    }
    let said = text::from_output(&run.stderr) + &printed;
    Err(anyhow!("Go could not compile its library: {}", text::first_lines(&said, 5)))
}

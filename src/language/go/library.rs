//! The compiled standard library, which all builds share and none can write to.
//!
//! A base layer holds the driver and what it imports, which includes `fmt`. Each further package
//! gets a layer of its own when it is first imported. Only the name of a standard package passes
//! from a submission to the `go` command.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::COMPILER;
use crate::cache::Key;
use crate::language::build_context::COMPILE_LIMITS;
use crate::language::{BuildContext, BuildError, Toolchain};
use crate::sandbox::{Command, Ending, Limits, Measurements};
use crate::text;

pub const DRIVER_PATH: &str = "harness.invalid/driver";
const DRIVER: &str = include_str!("driver.go");
const DRIVER_IMPORTS: &[&str] =
    &["bytes", "fmt", "io", "os", "reflect", "runtime/debug", "sort", "strconv"];
/// In a layer: a line for each package, with its import path, `=` and its archive.
const INDEX: &str = "index";
const GO_CACHE: &str = "go-cache";
/// Compiling Go's runtime takes far longer than any homework.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(600), wall: Duration::from_secs(600), ..COMPILE_LIMITS };

/// The facts about a toolchain that this module needs.
pub fn survey(root: &Path, tools: &Path) -> Result<BTreeMap<String, String>> {
    let source = root.join("src");
    let is_public = |item: &DirEntry| {
        let name = item.file_name().to_string_lossy();
        !["cmd", "internal", "vendor", "testdata", "builtin"].contains(&&*name)
            && !name.starts_with('_')
    };
    let mut packages: Vec<String> = (WalkDir::new(&source)
        .into_iter()
        .filter_entry(is_public)
        .flatten())
    .filter(|item| item.depth() > 1 && item.path().extension().is_some_and(|e| e == "go"))
    .filter_map(|item| Some(item.path().parent()?.strip_prefix(&source).ok()?.to_str()?.to_owned()))
    .collect();
    ensure!(!packages.is_empty(), "{} holds no standard library", source.display());
    packages.sort();
    packages.dedup();
    // Up to Go 1.19 the library comes compiled, and other flags would make it stale.
    let precompiled = tools.file_name().is_some_and(|host| root.join("pkg").join(host).is_dir());
    let flags = if precompiled { "" } else { "all=-dwarf=false" };
    Ok(BTreeMap::from([
        ("root".to_owned(), root.to_string_lossy().into_owned()),
        ("packages".to_owned(), packages.join(" ")),
        ("gcflags".to_owned(), flags.to_owned()),
    ]))
}

pub fn is_standard(toolchain: &Toolchain, path: &str) -> bool {
    toolchain.facts["packages"].split(' ').any(|package| package == path)
}

/// The standard package that `name` most likely means: `rand` is `math/rand`.
pub fn package_named<'a>(toolchain: &'a Toolchain, name: &str) -> Option<&'a str> {
    (toolchain.facts["packages"].split(' '))
        .filter(|path| path.rsplit('/').next() == Some(name))
        .min_by_key(|path| !(path.starts_with("math/") || path.starts_with("text/")))
}

/// A tool's command. With no home folder, Go keeps no telemetry and starts no process to send it.
pub fn tool(toolchain: &Toolchain, index: usize) -> Command {
    Command::new(&toolchain.programs[index]).env("GOROOT", &toolchain.facts["root"]).env("HOME", "")
}

/// The packages that a build can import so far.
pub struct Library {
    base: PathBuf,
    archives: BTreeMap<String, PathBuf>,
}

impl Library {
    pub fn open(context: &BuildContext) -> Result<Self> {
        let base = context.shared(Self::key().with("base"), |context| {
            let index = compile_standard(context, DRIVER_IMPORTS, None)?;
            let mut library = Self { base: PathBuf::new(), archives: BTreeMap::new() };
            library.add_index(context.folder, &index);
            context.write("importcfg", library.importcfg())?;
            context.write("driver.go", DRIVER)?;
            let command = tool(context.toolchain, COMPILER)
                .args(["-p", DRIVER_PATH, "-importcfg", "importcfg", "-dwarf=false", "-pack"])
                .args(["-o", "driver.a", "driver.go"]);
            succeeded(context.run(command)?)?;
            Ok(context.write(INDEX, format!("{index}{DRIVER_PATH}=driver.a\n"))?)
        })?;
        let mut library = Self { base: base.folder.clone(), archives: BTreeMap::new() };
        library.add_layer(&base.folder)?;
        Ok(library)
    }

    /// Makes a standard package importable.
    pub fn require(&mut self, context: &BuildContext, path: &str) -> Result<()> {
        if self.archives.contains_key(path) || path == "unsafe" {
            return Ok(());
        }
        let layer = context.shared(Self::key().with("package").with(path), |context| {
            // Lets this build context's compilers read the base layer.
            Self::open(context)?;
            let index = compile_standard(context, &[path], Some(&self.base))?;
            Ok(context.write(INDEX, index)?)
        })?;
        self.add_layer(&layer.folder)
    }

    pub fn add(&mut self, path: &str, archive: PathBuf) {
        self.archives.entry(path.to_owned()).or_insert(archive);
    }

    /// What the compiler and the linker take as `-importcfg`.
    pub fn importcfg(&self) -> String {
        (self.archives.iter())
            .map(|(path, archive)| format!("packagefile {path}={}\n", archive.display()))
            .collect()
    }

    fn key() -> Key {
        Key::new("go library").with(DRIVER)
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

/// Compiles packages and what they import, except what `below` holds, and returns their index.
fn compile_standard(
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
        .args(["-gcflags", &context.toolchain.facts["gcflags"]])
        .args(packages);
    let listed = succeeded(context.run_within(command, LIMITS)?)?;
    keep(&cache, context.folder).context("cannot store Go's library")?;
    // The layer's folder is about to move, so archives in it go by their bare names.
    let entry = |(path, archive): (&str, &str)| {
        let archive = Path::new(archive);
        let name =
            if archive.starts_with(&cache) { archive.file_name()?.as_ref() } else { archive };
        Some(format!("{path}={}\n", name.display()))
    };
    Ok(listed.lines().filter_map(|line| entry(line.split_once('=')?)).collect())
}

/// Fills a Go build cache with links to a layer's files, each under its first two hex digits.
fn lend(layer: &Path, cache: &Path) -> std::io::Result<()> {
    for file in fs::read_dir(layer)? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.ends_with("-a") || name.ends_with("-d") {
            let folder = cache.join(&name[..2]);
            fs::create_dir_all(&folder)?;
            std::os::unix::fs::symlink(layer.join(&name), folder.join(name))?;
        }
    }
    Ok(())
}

/// Moves what `go` added to its cache into the layer, and drops the links and 256 folders.
fn keep(cache: &Path, layer: &Path) -> std::io::Result<()> {
    for item in WalkDir::new(cache).min_depth(2) {
        let item = item?;
        if item.file_type().is_file() {
            fs::rename(item.path(), layer.join(item.file_name()))?;
        }
    }
    fs::remove_dir_all(cache)
}

fn succeeded(run: Measurements) -> Result<String> {
    let printed = text::from_output(&run.stdout);
    if run.ending == Ending::Exited(0) {
        return Ok(printed);
    }
    let said = text::from_output(&run.stderr) + &printed;
    Err(anyhow!("Go could not compile its library: {}", text::first_lines(&said, 5)))
}

//! Finds the installed programs that a course's commands use, and the files that they must read.
//!
//! A spec gives only names. The user's `PATH` decides what they mean, and only the folders in which
//! software is kept are opened. So a spec cannot open a folder of its own choosing.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use harness_base::platform::{self, Canonical, SYSTEM, System};
use harness_base::text;
use harness_sandbox::{Command, UNIX_PATH};

use crate::exercise::CommandLine;

/// The parts of any folder that has a `bin`.
const SOFTWARE: [&str; 5] = ["bin", "lib", "lib64", "libexec", "include"];
/// The further parts of a folder that holds only one tool or one environment.
const OWN_PARTS: [&str; 5] = ["share", "conf", "boot", "plugins", "pyvenv.cfg"];
/// Go keeps its library as source, in folders whose names are too common to open for every tool.
const GO_PARTS: [&str; 6] = ["src", "pkg", "api", "misc", "VERSION", "go.env"];
/// A program that draws text, even with no window, fails without these.
const FONTS: [&str; 4] =
    ["/etc/fonts", "/usr/share/fontconfig", "/usr/share/fonts", "/var/cache/fontconfig"];
const SHARED_PREFIXES: [&str; 5] = ["/", "/usr", "/usr/local", "/opt", "/opt/homebrew"];

/// What a set of tools needs in order to run confined.
#[derive(Debug, Default)]
pub struct Toolbox {
    /// The folders of the tools, which go before the usual `PATH`.
    folders: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
    pub readable: BTreeSet<PathBuf>,
    /// The path, size and time of each tool, so that a new version makes a new build.
    stamps: BTreeSet<String>,
}

/// Fails with advice unless the tool is installed.
pub fn require(tool: &str) -> Result<()> {
    if which::which(tool).is_err() {
        bail!(
            "the exercise needs `{tool}`, which was not found on PATH; install it, and try again"
        );
    }
    Ok(())
}

impl Toolbox {
    /// Finds those of the tools that are installed. `opened` are the folders of `--allow-read`.
    pub fn of(names: &BTreeSet<String>, opened: &[PathBuf]) -> Self {
        let mut toolbox = Self { readable: opened.iter().cloned().collect(), ..Self::default() };
        toolbox.use_maven_repository(opened);
        toolbox.readable.extend(FONTS.iter().map(PathBuf::from).filter(|folder| folder.exists()));
        // The tools are taken in the order of the user's `PATH`. Otherwise the folder of one tool
        // could hide the user's own version of another.
        let search: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let mut found: Vec<_> = names.iter().filter_map(|name| which::which(name).ok()).collect();
        let interpreters: Vec<_> = found.iter().filter_map(|path| interpreter(path)).collect();
        found.extend(interpreters);
        found.sort_by_key(|path| search.iter().position(|it| Some(it.as_path()) == path.parent()));
        for path in found {
            let Ok(path) = std::path::absolute(path) else { continue };
            let Some(real) = behind_shim(&path) else {
                toolbox.add(&path);
                continue;
            };
            interpreter(&real).iter().chain([&real]).for_each(|path| toolbox.add(path));
        }
        if let Some(home) = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            toolbox.open_installation(&Path::new(&home).join("bin/java"));
            toolbox.variables.push(("JAVA_HOME", home));
        }
        toolbox
    }

    /// Maven looks for its repository in the user's home, which a command does not have. So if one
    /// of these folders is a repository, Maven is told of it.
    fn use_maven_repository(&mut self, opened: &[PathBuf]) {
        let mut folders = opened.iter().flat_map(|it| [it.clone(), it.join("repository")]);
        let Some(repository) = folders.find(|it| it.join("org/apache/maven").is_dir()) else {
            return;
        };
        let mut option = OsString::from("-Dmaven.repo.local=");
        option.push(repository);
        self.variables.push(("MAVEN_OPTS", option));
        // Maven 3.9 reads the first of these, and earlier versions read the second.
        self.variables.extend(["MAVEN_ARGS", "MAVEN_CONFIG"].map(|it| (it, "--offline".into())));
    }

    fn add(&mut self, tool: &Path) {
        let (Some(folder), Ok(real)) = (tool.parent(), tool.canonical()) else { return };
        let is_usual = env::split_paths(UNIX_PATH).any(|usual| usual == folder);
        if !is_usual && !self.folders.iter().any(|known| known == folder) {
            self.folders.push(folder.to_owned());
        }
        if let Ok(about) = real.metadata() {
            let stamp = format!("{} {} {:?}", real.display(), about.len(), about.modified().ok());
            self.stamps.insert(stamp);
        }
        self.open_installation(tool);
        self.open_installation(&real);
        self.open_data(tool, &real);
        // Debian starts checkstyle and its like with a script, which loads these helpers.
        if start_of_script(&real).is_some_and(|text| text.contains("java-wrappers")) {
            self.readable.insert("/usr/share/java-wrappers".into());
        }
        // A package that npm installed finds its plug-ins among the packages beside it.
        if let Some(packages) = real.ancestors().filter(|it| it.ends_with("node_modules")).last() {
            self.readable.insert(packages.to_owned());
            self.variables.push(("NODE_PATH", packages.into()));
        }
        // `pip install --user` puts libraries in the user's home, which a command does not have.
        let is_python = name_of(tool).starts_with("python");
        let local = env::home_dir().unwrap_or_default().join(".local");
        let libraries = fs::read_dir(local.join("lib")).into_iter().flatten().flatten();
        let mut libraries = libraries.map(|item| name_of(&item.path()));
        if is_python && libraries.any(|name| name.starts_with("python")) {
            self.readable.insert(local.join("lib"));
            self.variables.push(("PYTHONUSERBASE", local.into()));
        }
        self.readable.insert(real);
    }

    /// Opens the software in the folder above a tool's `bin`.
    fn open_installation(&mut self, tool: &Path) {
        let Some(prefix) = prefix_of(tool) else { return };
        let mut parts = SOFTWARE.to_vec();
        if !is_shared(prefix) {
            parts.extend(OWN_PARTS);
            if name_of(tool) == "go" && prefix.join("VERSION").exists() {
                parts.extend(GO_PARTS);
            }
        }
        self.readable.extend(parts.iter().map(|part| prefix.join(part)).filter(|it| it.exists()));
    }

    /// Opens the folders in `share` that are named after a tool, such as `/usr/share/cmake-3.25`.
    fn open_data(&mut self, tool: &Path, real: &Path) {
        let Some(prefix) = prefix_of(tool) else { return };
        if !SHARED_PREFIXES.iter().any(|shared| prefix == Path::new(shared)) {
            return;
        }
        let mut names = vec![name_of(tool), name_of(real)];
        names.extend(prefix_of(real).filter(|own| !is_shared(own)).map(name_of));
        // CTest and CPack are parts of CMake.
        if ["ctest", "cpack"].contains(&names[0].as_str()) {
            names.push("cmake".to_owned());
        }
        let is_version = |c: char| c.is_ascii_digit() || "-.".contains(c);
        for item in fs::read_dir(prefix.join("share")).into_iter().flatten().flatten() {
            let folder = item.file_name().to_string_lossy().into_owned();
            let mut endings = names.iter().filter_map(|name| folder.strip_prefix(name.as_str()));
            if endings.any(|ending| ending.chars().all(is_version)) {
                self.readable.insert(item.path());
            }
        }
    }

    /// Returns a text that changes whenever a tool, or what it may read, does.
    pub fn identity(&self) -> String {
        format!("{self:?}")
    }

    /// Returns the command that starts `line` with these arguments. They are passed as arguments,
    /// and never become part of a line for the shell.
    pub fn command(&self, line: &CommandLine, args: &[String]) -> Result<Command> {
        line.tool().map(require).transpose()?;
        let mut command = match line {
            CommandLine::Shell(line) => Command::new(shell()?).args(["-c", line, "sh"]),
            CommandLine::Words(words) if SYSTEM == System::Windows => {
                Command::new(&words[0]).args(&words[1..])
            }
            // The program may be a file of the student's. The shell starts it, so that a file which
            // is absent or cannot be run is the command's failure, and not the sandbox's.
            CommandLine::Words(words) => {
                Command::new(shell()?).args(["-c", r#"exec "$@""#, "sh"]).args(words)
            }
        };
        let path = match SYSTEM {
            System::Windows => env::var_os("PATH").unwrap_or_default(),
            System::Linux | System::MacOs => {
                platform::join_paths(self.folders.iter().chain([&PathBuf::from(UNIX_PATH)]))
            }
        };
        command = command.args(args).env("PATH", path);
        // Several tools may each add a folder to one variable.
        for (name, _) in &self.variables {
            let values = self.variables.iter().filter(|(other, _)| other == name);
            let values: BTreeSet<_> = values.map(|(_, value)| value).collect();
            command = command.env(name, platform::join_paths(values));
        }
        Ok(command)
    }
}

fn shell() -> Result<PathBuf> {
    if SYSTEM != System::Windows {
        return Ok("/bin/sh".into());
    }
    which::which("sh").ok().context(
        "the exercise has a command for `sh`, which was not found on PATH; install Git for Windows and use its Git Bash, or use WSL",
    )
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the folder that holds a tool's `bin`, such as `/usr`.
fn prefix_of(tool: &Path) -> Option<&Path> {
    tool.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}

/// Whether a folder holds much besides one tool.
fn is_shared(prefix: &Path) -> bool {
    let home = env::home_dir().unwrap_or_default();
    SHARED_PREFIXES.iter().any(|shared| prefix == Path::new(shared))
        || home.starts_with(prefix)
        || prefix == home.join(".local")
}

/// Returns the first lines of a file that starts with `#!`, without that mark.
fn start_of_script(file: &Path) -> Option<String> {
    let mut start = Vec::new();
    fs::File::open(file).ok()?.take(4096).read_to_end(&mut start).ok()?;
    Some(text::from_output(start.strip_prefix(b"#!")?))
}

/// Returns the program that a script's `#!` line names.
fn interpreter(script: &Path) -> Option<PathBuf> {
    let start = start_of_script(script)?;
    let mut words = start.lines().next()?.split_whitespace().filter(|word| !word.starts_with('-'));
    let first = words.next()?;
    which::which(if first.ends_with("/env") { words.next()? } else { first }).ok()
}

/// If a tool is a version manager's stand-in, asks the manager for the real one. The stand-in needs
/// the user's home folder, so it would not work confined.
fn behind_shim(tool: &Path) -> Option<PathBuf> {
    let folder = tool.parent()?;
    let rustup = folder.join("rustup");
    let manager = if folder.ends_with("shims") {
        // The manager's name is that of its folder, as in `.pyenv/shims`.
        let name = name_of(folder.parent()?).trim_start_matches('.').to_owned();
        let own = folder.with_file_name("bin").join(&name);
        which::which(name).or_else(|_| which::which(own)).ok()?
    } else if platform::is_same_file(&fs::File::open(&rustup).ok()?, tool) {
        rustup
    } else {
        return None;
    };
    let question = Command::new(manager).arg("which").arg(name_of(tool));
    let answer = harness_sandbox::ask_trusted(&question).ok()?;
    let real = PathBuf::from(text::from_output(&answer.stdout).trim());
    if real.is_file() { Some(real) } else { None }
}

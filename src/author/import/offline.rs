//! Turns a course's shell commands into ones that can run during grading. Installs and `sudo` are
//! taken out, also from the scripts that the commands call. Nothing else is changed.

use std::collections::{BTreeMap, BTreeSet};

use harness_base::path::SlashPath;
use harness_base::text;

use super::effect::{self, Effect};
use super::files::Files;
use super::needs::Needs;
use super::shell::{self, Command};

/// How deeply scripts that call each other are read.
const MAX_DEPTH: usize = 8;
/// The shell's own words, and programs that every Unix has.
const ALWAYS_THERE: &str = "alias awk basename bash break case cat cd chmod cmp command continue cp cut \
    date declare diff dirname done echo egrep esac eval exit export expr false fi find for function grep \
    head kill let ln local ls mkdir mktemp mv popd printf pushd pwd read return rm sed seq set sh shift \
    shopt sleep sort source tail tar tee test touch tr trap true type ulimit umask uniq unset wait wc \
    which xargs yes";
/// The programs that count as tools even in a script, where an unknown word may be its own function.
const TOOLCHAINS: &str = "cargo clang clang++ cmake ctest dotnet g++ gcc ghc go gradle java javac jq make \
    mvn node npm npx perl php pytest python python3 Rscript ruby rustc sqlite3 valgrind";
/// The commands that only look at a file.
const INSPECTORS: &[&str] = &["test", "[", "[[", "grep", "wc", "ls"];
/// The programs whose first operand is a script, and the extensions of such scripts.
const INTERPRETERS: &str = ". bash bats node perl php pytest python python3 ruby sh source";
const SCRIPT_EXTENSIONS: &[&str] = &["bash", "bats", "js", "mjs", "php", "pl", "py", "rb", "sh"];

pub struct Offline<'a> {
    files: &'a Files,
    pub needs: Needs,
    /// The scripts that the commands call, each with its new text if that differs.
    pub scripts: BTreeMap<String, Option<String>>,
    /// The scripts that the commands call, but that are not among the files.
    pub absent_scripts: BTreeSet<String>,
    /// The files that the commands name.
    pub named: BTreeSet<String>,
    /// The files whose existence or text a command checks.
    pub inspected: BTreeSet<String>,
    /// The files that a command compares a new file with.
    pub answers: BTreeSet<String>,
    /// The names of the files that the commands or the Makefile build.
    pub built: BTreeSet<String>,
    pub dropped_sudo: bool,
    /// Why each script that was read cannot work.
    obstacles: BTreeMap<String, String>,
}

impl<'a> Offline<'a> {
    pub fn new(files: &'a Files) -> Self {
        let (needs, scripts, named, inspected, answers, built, obstacles) = Default::default();
        Self {
            files,
            needs,
            scripts,
            absent_scripts: BTreeSet::new(),
            named,
            inspected,
            answers,
            built,
            dropped_sudo: false,
            obstacles,
        }
    }

    /// Returns the line to run in place of `line`, which may be empty. `Err` says why it cannot work.
    pub fn line(&mut self, line: &str) -> Result<String, String> {
        Ok(self.script(line, "", 0)?.trim().to_owned())
    }

    fn script(&mut self, script: &str, folder: &str, depth: usize) -> Result<String, String> {
        if depth > MAX_DEPTH {
            return Ok(script.to_owned());
        }
        let commands = shell::commands(script);
        let defines_names = depth > 0 || defines_names(script, &commands);
        let (mut removed, mut erased, mut folder) = (Vec::new(), Vec::new(), folder.to_owned());
        for command in &commands {
            let written = &script[command.sudo.as_ref().map_or(command.range.start, |sudo| sudo.end)
                ..command.range.end];
            match effect::of(command) {
                Effect::Impossible(why) => {
                    return Err(format!("`{}` {why}", text::shorten(written, 60)));
                }
                Effect::Installs(installer) => {
                    self.needs.add_install(installer, command, written, &folder, self.files);
                    removed.push(command.range.clone());
                    continue;
                }
                Effect::Ordinary => {}
            }
            for inner in command.inner_scripts() {
                if self.script(inner, &folder, depth + 1)? != inner {
                    return Err(format!(
                        "`{}` installs or uses sudo inside a quoted script",
                        text::shorten(written, 60)
                    ));
                }
            }
            self.dropped_sudo |= command.sudo.is_some();
            erased.extend(command.sudo.clone());
            self.add_tools(command, defines_names);
            self.needs.add_build_tool(command, &folder, self.files);
            self.add_named_files(command, &folder);
            self.absent_scripts.extend(absent_script(command, &folder, self.files));
            self.read_called_script(command, &folder, depth)?;
            if let ("cd", [target]) = (command.program(), &command.operands()[..]) {
                folder = SlashPath::new(&folder).resolve(target).unwrap_or_default();
            }
        }
        Ok(shell::edited(script, &removed, &erased))
    }

    fn add_tools(&mut self, command: &Command, only_toolchains: bool) {
        let Some(name) = command.words.first() else { return };
        let is_in = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "+-_.".contains(c));
        if is_in(TOOLCHAINS, name) || (is_name && !only_toolchains && !is_in(ALWAYS_THERE, name)) {
            self.needs.tools.insert(name.clone());
        }
        if name.starts_with("python") && effect::tool_and_operands(command).0 == "pytest" {
            self.needs.add_python_packages(&["pytest"]);
        }
        if name == "make" {
            self.read_makefile();
        }
    }

    /// Records the compilers that the Makefile names, and the words that may name its products.
    fn read_makefile(&mut self) {
        let makefile = self.files.text("Makefile").or_else(|| self.files.text("makefile"));
        for line in makefile.iter().flat_map(|text| text.lines()) {
            let code = line.split('#').next().unwrap_or(line);
            let words: Vec<_> =
                code.split(['=', ':', ' ', '\t', '@']).filter(|word| !word.is_empty()).collect();
            let compilers = words
                .iter()
                .filter(|word| ["gcc", "g++", "clang", "clang++", "javac"].contains(word));
            self.needs.tools.extend(compilers.map(ToString::to_string));
            if line.starts_with('\t') {
                self.add_outputs(&words);
            } else {
                self.built
                    .extend(words.iter().map(|word| SlashPath::new(word).file_name().to_owned()));
            }
        }
    }

    /// Records the file that follows each `-o`.
    fn add_outputs(&mut self, words: &[impl AsRef<str>]) {
        for pair in words.windows(2).filter(|pair| pair[0].as_ref() == "-o") {
            self.built.insert(SlashPath::new(pair[1].as_ref()).file_name().to_owned());
        }
    }

    fn add_named_files(&mut self, command: &Command, folder: &str) {
        self.add_outputs(&command.words);
        if matches!(command.program(), "diff" | "cmp") {
            let paths = command
                .operands()
                .into_iter()
                .filter_map(|word| SlashPath::new(folder).resolve(word));
            let present: Vec<_> = paths.filter(|path| self.files.has(path)).collect();
            // If both files are in the repository, either may be the student's.
            if let [answer] = &present[..] {
                self.answers.insert(answer.clone());
            }
        }
        let paths = command.words.iter().filter_map(|word| SlashPath::new(folder).resolve(word));
        for path in paths.filter(|path| self.files.has(path)) {
            if INSPECTORS.contains(&command.program()) {
                self.inspected.insert(path);
            } else {
                self.named.insert(path);
            }
        }
    }

    fn read_called_script(
        &mut self,
        command: &Command,
        folder: &str,
        depth: usize,
    ) -> Result<(), String> {
        let Some((path, text)) = called_script(command, folder, self.files) else { return Ok(()) };
        if !self.scripts.contains_key(&path) {
            self.scripts.insert(path.clone(), None);
            match self.script(&text, folder, depth + 1) {
                Ok(edited) if edited == text => {}
                Ok(edited) => _ = self.scripts.insert(path.clone(), Some(edited)),
                Err(why) => _ = self.obstacles.insert(path.clone(), format!("in {path}, {why}")),
            }
        }
        self.obstacles.get(&path).cloned().map_or(Ok(()), Err)
    }
}

/// Returns the path and text of the shell script that a command runs, if it is one of the `files`.
pub fn called_script(command: &Command, folder: &str, files: &Files) -> Option<(String, String)> {
    let is_given_to_shell = matches!(command.program(), "sh" | "bash" | "source" | ".");
    let name =
        if is_given_to_shell { *command.operands().first()? } else { command.words.first()? };
    let path = SlashPath::new(folder).resolve(name)?;
    if matches!(SlashPath::new(&path).file_name(), "gradlew" | "mvnw") {
        return None;
    }
    let text = files.text(&path)?;
    let first_line = text.lines().next().unwrap_or_default();
    let starts_shell = first_line.starts_with("#!") && first_line.contains("sh");
    let is_called_by_path = name.contains('/') && (starts_shell || path.ends_with(".sh"));
    if is_given_to_shell || is_called_by_path { Some((path, text)) } else { None }
}

/// Returns the path of the script that a command runs, if it is not one of the `files`.
fn absent_script(command: &Command, folder: &str, files: &Files) -> Option<String> {
    let is_interpreted = INTERPRETERS.split(' ').any(|name| name == command.program());
    let name = if is_interpreted {
        // The operand of `python3 -m` is a module, which may itself take a script.
        let modules = usize::from(command.arguments().first().is_some_and(|word| word == "-m"));
        *command.operands().get(modules)?
    } else {
        command.words.first().filter(|word| word.contains('/'))?
    };
    let path = SlashPath::new(folder).resolve(name.split("::").next()?)?;
    let is_script = SCRIPT_EXTENSIONS.contains(&SlashPath::new(&path).extension().as_str());
    if !is_script || path.contains(['$', '*', '?', ' ']) || files.has(&path) {
        return None;
    }
    Some(path)
}

/// Whether a script's first words may be something other than the machine's programs: its own
/// functions, the patterns of a `case`, or programs on a `PATH` of its own.
fn defines_names(script: &str, commands: &[Command]) -> bool {
    commands.iter().any(|command| {
        matches!(command.program(), "case" | "function" | "source" | "." | "command" | "which")
            || script[command.range.end..].trim_start().starts_with("()")
            || command
                .assignments
                .iter()
                .chain(&command.words)
                .any(|word| word.starts_with("PATH="))
    })
}

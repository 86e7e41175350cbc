//! Reads `run_autograder`: which of the student's files it copies, and what it then runs.

use std::collections::{BTreeMap, BTreeSet};

use harness_base::path::SlashPath;

use super::SCRIPT;
use crate::author::import::draft::Notes;
use crate::author::import::effect::{self, Effect};
use crate::author::import::files::Files;
use crate::author::import::offline::called_script;
use crate::author::import::shell::{self, Command};

const SOURCE: &str = "/autograder/source";
const SUBMISSION: &str = "/autograder/submission";
/// The commands that have no bearing on the tests.
const IGNORED: &[&str] =
    &["", "echo", "ls", "pwd", "exit", "true", "fi", "done", "[", "[[", "test", "}"];

#[derive(Default)]
pub struct Script {
    /// Where the student's files are copied to, relative to the source folder. They may be patterns.
    pub copied: Vec<String>,
    /// The Python file that starts the JSONTestRunner.
    pub runner: Option<String>,
    /// The scripts that the script calls.
    pub called: BTreeSet<String>,
    /// The other commands that run before the tests.
    pub other_commands: Vec<String>,
    pub stops_at_failure: bool,
    /// Whether the script has conditions or loops, which `other_commands` does not keep.
    pub has_branches: bool,
    variables: BTreeMap<String, String>,
}

impl Script {
    pub fn read(files: &Files, notes: &mut Notes) -> Self {
        let mut script = Self::default();
        script.add(&files.text(SCRIPT).unwrap_or_default(), "/autograder", files, notes);
        script
    }

    /// Follows a script that starts in `folder`, which is an absolute path.
    fn add(&mut self, text: &str, folder: &str, files: &Files, notes: &mut Notes) {
        let mut folder = folder.to_owned();
        for mut command in shell::commands(text) {
            self.expand_variables(&mut command);
            self.has_branches |= matches!(command.program(), "fi" | "done" | "esac");
            let written = &text[command.range.clone()];
            let operands: Vec<_> =
                command.operands().iter().map(|word| absolute(&folder, word)).collect();
            let sources = operands.iter().filter_map(|path| below(path, SOURCE));
            let mut runners = sources.filter(|path| {
                files.text(path).is_some_and(|text| text.contains("JSONTestRunner"))
            });
            match (command.program(), &operands[..]) {
                ("cd", [target]) => folder.clone_from(target),
                ("set", _) => {
                    self.stops_at_failure |=
                        command.arguments().iter().any(|word| word.starts_with("-e"))
                }
                ("cp" | "mv" | "rsync", [from @ .., to])
                    if from.iter().any(|path| below(path, SUBMISSION).is_some()) =>
                {
                    self.add_copies(from, to);
                }
                (program, _) if IGNORED.contains(&program) => {}
                _ if self.runner.is_some() => {
                    notes.left_out.push(format!(
                        "`{written}` in {SCRIPT} comes after the tests, and is not run"
                    ));
                }
                (program, _)
                    if program.starts_with("python") && runners.clone().next().is_some() =>
                {
                    self.runner = runners.next().map(str::to_owned);
                }
                _ if matches!(effect::of(&command), Effect::Impossible(_)) => {
                    self.other_commands.push(written.to_owned())
                }
                _ => self.add_other(command, written, &folder, files, notes),
            }
        }
    }

    fn add_other(
        &mut self,
        mut command: Command,
        written: &str,
        folder: &str,
        files: &Files,
        notes: &mut Notes,
    ) {
        for word in &mut command.words {
            *word = word.replace(SOURCE, ".");
        }
        let inner = below(folder, SOURCE).unwrap_or_default();
        match called_script(&command, inner, files) {
            Some((path, text)) => {
                if self.called.insert(path) {
                    self.add(&text, folder, files, notes);
                }
            }
            None if inner.is_empty() => self.other_commands.push(written.replace(SOURCE, ".")),
            None => self.other_commands.push(format!("(cd {} && {written})", shell::quoted(inner))),
        }
    }

    /// Records the plain variables that a command sets, and writes out those that it uses.
    fn expand_variables(&mut self, command: &mut Command) {
        for word in command.assignments.iter_mut().chain(&mut command.words) {
            // The longer of two names that start alike comes first.
            for (name, value) in self.variables.iter().rev() {
                if word.contains('$') && word.len() + value.len() < 1000 {
                    *word = word
                        .replace(&format!("${{{name}}}"), value)
                        .replace(&format!("${name}"), value);
                }
            }
        }
        let pairs = command.assignments.iter().filter_map(|pair| pair.split_once('='));
        self.variables.extend(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())));
    }

    fn add_copies(&mut self, sources: &[String], target: &str) {
        let target = below(target, SOURCE).unwrap_or_default();
        for source in sources.iter().filter_map(|path| below(path, SUBMISSION)) {
            let name = SlashPath::new(source).file_name();
            let copy = if matches!(name, "" | "*") || name.contains('$') {
                SlashPath::new(target).join("**")
            } else if !SlashPath::new(target).extension().is_empty() {
                target.to_owned()
            } else if SlashPath::new(name).extension().is_empty()
                && !name.eq_ignore_ascii_case("makefile")
            {
                SlashPath::new(target).join(&format!("{name}/**"))
            } else {
                SlashPath::new(target).join(name)
            };
            if !self.copied.contains(&copy) {
                self.copied.push(copy);
            }
        }
    }
}

fn absolute(folder: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "" } else { folder.trim_start_matches('/') };
    format!("/{}", SlashPath::new(start).resolve(path.trim_start_matches('/')).unwrap_or_default())
}

/// Returns the part of an absolute path that is below `folder`.
fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    match path.strip_prefix(folder)? {
        "" => Some(""),
        rest => rest.strip_prefix('/'),
    }
}

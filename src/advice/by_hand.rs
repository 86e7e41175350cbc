//! Writes the commands with which a student builds and starts their program themselves.

use harness_base::path::SlashPath;
use harness_base::text::{program_word, shell_word};
use harness_languages::{Language, Program};

/// The commands work as typed, in a folder that holds nothing but the source files.
pub struct Commands {
    /// The build command, or `None` if the program runs straight from its source.
    pub build: Option<String>,
    pub start: String,
}

/// Returns the shell commands that build and start a program. `paths` are the program's files,
/// relative to the student's working folder, with the main file first. `compiler` and `flags` are
/// used only for C and C++.
pub fn commands(program: &Program, paths: &[String], compiler: &str, flags: &[String]) -> Commands {
    let (language, main) = (program.language, &program.sources.main);
    let is_source = |path: &&str| Language::of_file(path).is_some();
    let sources: Vec<&str> = paths.iter().map(String::as_str).filter(is_source).collect();
    let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
    let file_name = SlashPath::new(&main.name).file_name();
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let start_built = (language.runtime.by_hand)(file_name);
    let start_source = (language.runtime.by_hand)(&paths[0]);
    let (build, start) = match language.id {
        "c" => ([&[compiler], &sources[..], &flags, &["-lm", "-o", stem]].concat(), start_built),
        "cpp" => ([&[compiler], &sources[..], &flags, &["-o", stem]].concat(), start_built),
        "rust" => (vec!["rustc", "--edition", "2021", &paths[0]], start_built),
        "java" if has_class_named(stem, &main.text) => {
            ([&["javac", "-d", "."], &sources[..]].concat(), start_built)
        }
        "java" => (Vec::new(), vec!["java".to_owned(), paths[0].clone()]),
        "go" => (Vec::new(), [&start_source, &paths[1..]].concat()),
        _ => (Vec::new(), start_source),
    };
    let build = if build.is_empty() { None } else { Some(command_line(&build)) };
    Commands { build, start: command_line(&start) }
}

/// Whether `java NAME` would find the class in this Java source once it is compiled.
fn has_class_named(name: &str, source: &str) -> bool {
    let words: Vec<_> = source.split(|c: char| c.is_whitespace() || c == '{').collect();
    let has_package = source.lines().any(|line| line.starts_with("package "));
    !has_package && words.windows(2).any(|pair| pair == ["class", name])
}

pub fn command_line(words: &[impl AsRef<str>]) -> String {
    let Some((program, arguments)) = words.split_first() else { return String::new() };
    let arguments = arguments.iter().map(|word| format!(" {}", shell_word(word.as_ref())));
    program_word(program.as_ref()) + &arguments.collect::<String>()
}

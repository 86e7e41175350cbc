//! Finds the submission that a path refers to.

mod asked;
mod build_files;
mod choose;
pub mod misplaced;
mod notebooks;
pub mod project;
mod read;
mod student_tests;

use std::fmt;
use std::path::{Path, PathBuf};

use harness_base::notebook;
use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};
use harness_base::text;
use harness_languages::{Language, Program};

pub use self::build_files::is_build_file;
use self::project::ProjectFiles;
use crate::exercise::project::text_files;
use crate::exercise::{Exercise, OtherNames, is_named};

/// Words that show that a file tests other code, in lower case.
const TEST_SIGNS: &[&str] = &["assert", "expect(", "expect_", "test_case(", "unittest", "pytest"];

#[derive(Clone, Debug)]
pub struct Submission {
    /// The main file's name, as the student gave it.
    pub name: String,
    pub code: SubmittedCode,
    pub guesses: Vec<GuessedFile>,
}

/// A source file whose encoding had to be guessed.
#[derive(Clone, Debug)]
pub struct GuessedFile {
    /// The file's `SourceFile::name`.
    pub name: String,
    /// The warning for the user.
    pub sentence: String,
}

impl fmt::Display for GuessedFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

#[derive(Clone, Debug)]
pub enum SubmittedCode {
    Source(Program),
    Executable(PathBuf),
    Project(ProjectFiles),
}

#[derive(Debug)]
pub enum NotFound {
    /// The folder holds nothing to grade.
    Nothing,
    /// Each of these files could be the submission.
    Several(Vec<String>),
    /// The file cannot be graded. The text says why, and what to do.
    Unusable(String),
}

/// How far to look in a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Folder,
    /// Subfolders are searched too, as in a project or an unpacked archive.
    Tree,
}

impl Reach {
    pub fn names(self, neighbours: &Neighbours) -> Vec<String> {
        if self == Reach::Tree { neighbours.names().to_vec() } else { neighbours.siblings() }
    }
}

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NotFound::Nothing => f.write_str("there is no source file to grade"),
            NotFound::Several(names) => write!(
                f,
                "more than one file could be the submission: {}",
                text::shorten(&names.join(", "), 400)
            ),
            NotFound::Unusable(reason) => f.write_str(reason),
        }
    }
}

impl From<Program> for Submission {
    fn from(program: Program) -> Self {
        let name = program.sources.main.path().file_name().to_owned();
        Self { name, code: SubmittedCode::Source(program), guesses: Vec::new() }
    }
}

impl Submission {
    pub fn program(&self) -> Option<&Program> {
        match &self.code {
            SubmittedCode::Source(program) => Some(program),
            SubmittedCode::Executable(_) | SubmittedCode::Project(_) => None,
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.program().map(|program| program.language)
    }

    /// Returns the paths of the submission's files on disk. `path` is the path that was given to
    /// `locate`.
    pub fn files(&self, path: &Path) -> Vec<PathBuf> {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        // A file's name may be the path that `hand_in` gives, and not its place on disk. That path
        // may start in a folder above `folder`, so those are tried too. If it is not found, the
        // file is assumed to lie directly in `folder`.
        let on_disk = |file: &SourceFile| {
            // A notebook may have been given the name of a script.
            let saved_name = notebook::origin(&file.text).filter(|it| folder.join(it).exists());
            let own_name = saved_name.unwrap_or(file.path().file_name());
            let name = file.path().folder().join(own_name);
            let from_above = folder.ancestors().take(file.path().part_count());
            let as_notebook = notebook::notebook_name(&name);
            let mut places =
                from_above.flat_map(|root| [root.join(&name), root.join(&as_notebook)]);
            places.find(|place| place.exists()).unwrap_or(folder.join(own_name))
        };
        match &self.code {
            SubmittedCode::Source(program) => program.sources.all().map(on_disk).collect(),
            SubmittedCode::Executable(path) => vec![path.clone()],
            SubmittedCode::Project(project) => project.paths.clone(),
        }
    }

    /// Returns the files that hold the student's code. An executable has none.
    pub fn sources(&self) -> Vec<SourceFile> {
        match &self.code {
            SubmittedCode::Source(program) => program.sources.all().cloned().collect(),
            SubmittedCode::Executable(_) => Vec::new(),
            SubmittedCode::Project(project) => text_files(&project.files),
        }
    }

    /// Returns an exercise's correct solutions as submissions.
    pub fn references(exercise: &Exercise) -> anyhow::Result<Vec<Self>> {
        if let Some(files) = exercise.project_reference()? {
            return Ok(vec![Self::of_project("reference", files)]);
        }
        let references = exercise.references()?.into_iter();
        Ok(references.map(|it| Self { name: it.name, ..it.program.into() }).collect())
    }

    /// Whether every file equals a starter or one of the course's files, ignoring whitespace.
    pub fn is_starter(&self, exercise: &Exercise) -> anyhow::Result<bool> {
        if let Some(project) = exercise.project() {
            return self.is_project_starter(project);
        }
        let Some(program) = self.program() else { return Ok(false) };
        let without_blanks = |file: &SourceFile| file.text.split_whitespace().collect::<String>();
        let starters = exercise.starters(program.language)?;
        let given: Vec<_> =
            starters.all().chain(exercise.course.code()).map(without_blanks).collect();
        Ok(program.sources.all().all(|file| given.contains(&without_blanks(file))))
    }

    /// Returns the file name that the exercise asks for, if the submission has another. Letter case
    /// is ignored.
    pub fn name_wanted(&self, exercise: &Exercise) -> Option<String> {
        if exercise.other_names == OtherNames::Welcome {
            return None;
        }
        let language = self.language()?;
        let asked = exercise.course.asked(language, &exercise.file);
        let has_usual_name =
            has_stem(&self.name, &exercise.file) && Language::of_file(&self.name) == Some(language);
        if has_usual_name || asked.iter().any(|name| is_named(&self.name, name)) {
            return None;
        }
        // `solution` is only the default name, so a file named after the exercise is as good.
        let stem = self.name.rsplit_once('.').map_or("", |(stem, _)| stem);
        if exercise.file == "solution"
            && asked.is_empty()
            && exercise.other_names != OtherNames::Refused
            && text::squashed(stem) == text::squashed(&exercise.id)
        {
            return None;
        }
        let wanted = asked.into_iter().next().unwrap_or_else(|| language.file_name(&exercise.file));
        if notebook::is_notebook(&self.name) {
            return Some(notebook::notebook_name(&wanted));
        }
        Some(wanted)
    }

    /// Finds the submission at `path`, which is a source file, an executable, or a folder that
    /// holds one.
    pub fn locate(exercise: &Exercise, path: &Path, reach: Reach) -> Result<Self, NotFound> {
        let shown = path.display();
        let about = path.metadata().map_err(|error| {
            NotFound::Unusable(match error.kind() {
                std::io::ErrorKind::NotFound => {
                    format!("{shown} does not exist; check the name and the folder")
                }
                _ => format!("cannot read {shown}: {error}; check its permissions"),
            })
        })?;
        if about.is_dir() {
            std::fs::read_dir(path).map_err(|error| {
                NotFound::Unusable(format!("cannot read {shown}: {error}; check its permissions"))
            })?;
            return Self::among(exercise, path, reach, &|_| true);
        }
        if !about.is_file() {
            return Err(NotFound::Unusable(format!(
                "{shown} is not an ordinary file; save the source in one"
            )));
        }
        if let Some(folder) = student_tests::folder_around(exercise, path) {
            return Self::among(exercise, folder, reach, &|_| true);
        }
        if exercise.project().is_some() {
            return project::around(exercise, path);
        }
        let (folder, name) = root_and_name(exercise, path);
        if Language::of_file(&name).is_none() && read::is_executable(path) {
            return read::executable(exercise, path);
        }
        read::source(exercise, &Neighbours::of(folder), path, &name)
    }

    /// Whether the submission is a single file that holds only comments, or only the starter.
    pub fn is_blank(&self, exercise: &Exercise) -> bool {
        self.program().is_some_and(|program| {
            program.sources.others.is_empty() && is_blank(exercise, &program.sources.main)
        })
    }
}

/// Returns the folder in which to look for the rest of the submission, and the file's path in that
/// folder. For a file that lies at its path in `hand_in`, such as `src/area.py`, the folder is the
/// one above `src`.
fn root_and_name<'a>(exercise: &Exercise, path: &'a Path) -> (&'a Path, String) {
    let own_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let asked = exercise.course.hand_in.iter();
    let asked = asked.flat_map(|asked| [asked.clone(), notebook::notebook_name(asked)]);
    let asked = asked.filter(|asked| path.ends_with(asked));
    let name = asked.max_by_key(String::len).unwrap_or(own_name);
    let root = path.ancestors().nth(SlashPath::new(&name).part_count());
    (root.filter(|root| !root.as_os_str().is_empty()).unwrap_or(Path::new(".")), name)
}

/// Whether a file is the instructor's rather than the student's.
pub fn is_the_courses(exercise: &Exercise, name: &str) -> bool {
    exercise.course.owns(name) || name.starts_with("reference/") || name.starts_with("exercises/")
}

/// Returns the files that a source file includes or imports.
pub fn companions(neighbours: &Neighbours, name: &str) -> Vec<SourceFile> {
    (Language::of_file(name).zip(neighbours.read(name)))
        .map(|(language, file)| language.companions_of(&file, neighbours))
        .unwrap_or_default()
}

/// Whether a source file holds only comments, or only the starter.
pub fn is_blank(exercise: &Exercise, file: &SourceFile) -> bool {
    let Some(language) = exercise.language_of(&file.name).or_else(|| Language::of_file(&file.name))
    else {
        return false;
    };
    let code = |text: &str| -> String {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with(language.comment));
        lines.flat_map(str::split_whitespace).collect()
    };
    let own = code(&file.text);
    own.is_empty()
        || exercise
            .starters(language)
            .is_ok_and(|starters| starters.all().any(|starter| code(&starter.text) == own))
}

pub fn has_entry(exercise: &Exercise, neighbours: &Neighbours, name: &str) -> bool {
    (Language::of_file(name).zip(neighbours.read(name)))
        .is_some_and(|(language, file)| (language.has_entry)(&file, exercise.api()))
}

/// Whether a file tests other code. Both its name and its text must say so, because many students
/// give their main file a name such as `QueensTest`.
pub fn is_test(name: &str, neighbours: &Neighbours) -> bool {
    let says_test = |word: &str| {
        ["test", "tests", "spec"].contains(&word.to_lowercase().as_str())
            || word.starts_with("Test")
            || word.trim_end_matches('s').ends_with("Test")
    };
    name.split(['/', '_', '-', '.']).any(says_test)
        && neighbours.read(name).is_some_and(|file| {
            let text = file.text.to_lowercase();
            TEST_SIGNS.iter().any(|sign| text.contains(sign))
        })
}

fn has_stem(name: &str, stem: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(own, _)| own.to_lowercase() == stem.to_lowercase())
}

//! Finding the submission that a path stands for.

mod asked;
pub mod misplaced;

use std::fmt;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::exercise::{Exercise, OtherNames, is_named};
use crate::language::{self, Language, Program};
use crate::source::{MAX_FILE_BYTES, Neighbours, SourceFile, base_name};
use crate::text;

/// The most source that one submission may have, in all its files.
const MAX_TOTAL_BYTES: u64 = 8 * text::MIB;
/// Programs that belong to a project's build, and are never its homework.
const BUILD_SCRIPTS: &[&str] = &["build.rs", "setup.py", "conftest.py"];
/// What code that checks other code says, in lower case.
const TEST_SIGNS: &[&str] = &["assert", "expect(", "expect_", "test_case(", "unittest", "pytest"];

#[derive(Clone, Debug)]
pub struct Submission {
    /// The main file's name, as the student gave it.
    pub name: String,
    pub code: Code,
    /// A sentence on each file whose encoding had to be guessed.
    pub guesses: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Code {
    Source(Program),
    Executable(PathBuf),
}

#[derive(Debug)]
pub enum NotFound {
    /// The folder holds nothing to grade.
    Nothing,
    /// Each of these files could be the one.
    Several(Vec<String>),
    /// Why the file cannot be graded, and what to do.
    Unusable(String),
}

/// How far to look in a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Folder,
    /// In subfolders too, as in a project or an unpacked archive.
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
        let name = base_name(&program.sources.main.name).to_owned();
        Self { name, code: Code::Source(program), guesses: Vec::new() }
    }
}

impl Submission {
    pub fn program(&self) -> Option<&Program> {
        match &self.code {
            Code::Source(program) => Some(program),
            Code::Executable(_) => None,
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.program().map(|program| program.language)
    }

    /// Where its files are, given the path from which it was located.
    pub fn files(&self, path: &Path) -> Vec<PathBuf> {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        match &self.code {
            Code::Source(program) => {
                program.sources.all().map(|file| folder.join(&file.name)).collect()
            }
            Code::Executable(path) => vec![path.clone()],
        }
    }

    /// The name that the exercise asks for, if this source file has another. Letter case is free.
    pub fn name_wanted(&self, exercise: &Exercise) -> Option<String> {
        let language = self.language().filter(|_| exercise.other_names != OtherNames::Welcome)?;
        let asked = exercise.course.asked(language, &exercise.file);
        let has_usual_name =
            has_stem(&self.name, &exercise.file) && Language::of_file(&self.name) == Some(language);
        let right = has_usual_name || asked.iter().any(|name| is_named(&self.name, name));
        (!right)
            .then(|| asked.into_iter().next().unwrap_or_else(|| language.file_name(&exercise.file)))
    }

    /// `path` is a source file, an executable, or a folder that holds one.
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
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if Language::of_file(&name).is_none() && is_executable(path) {
            return executable(exercise, path);
        }
        source(exercise, &Neighbours::of(folder), path, &name)
    }

    /// Whether its one file holds no work: only comments, or the starter.
    pub fn is_blank(&self, exercise: &Exercise) -> bool {
        self.program().is_some_and(|program| {
            program.sources.others.is_empty() && is_blank(exercise, &program.sources.main)
        })
    }

    /// The submission in a folder, where only a file that `counts` may be the main one.
    pub fn among(
        exercise: &Exercise,
        folder: &Path,
        reach: Reach,
        counts: &dyn Fn(&str) -> bool,
    ) -> Result<Self, NotFound> {
        let neighbours = Neighbours::of(folder);
        let mut names = reach.names(&neighbours);
        names.retain(|name| {
            let is_header = Language::of_file(name).is_none();
            (counts(name) || is_header)
                && !name.starts_with("reference/")
                && !name.starts_with("exercises/")
        });
        match asked::candidates(exercise, &names, &neighbours).as_slice() {
            [] => {}
            [only] => return source(exercise, &neighbours, &folder.join(only), only),
            several => {
                return Err(NotFound::Several(several.iter().map(ToString::to_string).collect()));
            }
        }
        let sources = names
            .iter()
            .filter(|name| Language::of_file(name).is_some() && !is_the_courses(exercise, name));
        let (mut sources, foreign): (Vec<_>, Vec<_>) = sources.partition(|name| {
            Language::of_file(name).is_some_and(|of| exercise.languages.contains(&of))
        });
        if sources.is_empty() {
            // So that the student hears that the language is wrong, not that the file is absent.
            sources = foreign;
        }
        let (mut named, mut others): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|name| has_stem(base_name(name), &exercise.file));
        others.retain(|name| !BUILD_SCRIPTS.contains(&base_name(name)));
        let (tests, rest): (Vec<_>, Vec<_>) =
            others.iter().partition(|name| is_test(name, &neighbours));
        let could_be_main = |name: &&String| has_entry(exercise, &neighbours, name);
        if !tests.is_empty() && named.iter().chain(&rest).any(could_be_main) {
            others = rest;
        }
        // A starter that was left lying gives way to the work beside it. But the working directory may
        // hold anything, so there only a file with the right name is taken for that work.
        let is_work =
            |name: &&String| neighbours.read(name).is_none_or(|file| !is_blank(exercise, &file));
        if named.len() + others.len() > 1
            && (named.iter().any(is_work)
                || reach == Reach::Tree
                    && others.iter().any(|name| is_work(name) && could_be_main(name)))
        {
            named.retain(is_work);
            others.retain(is_work);
        }

        let chosen = match mains(exercise, &neighbours, nearest_of(named), &others).as_slice() {
            [] => {
                let ready = folder.join(&exercise.file);
                return if is_executable(&ready) {
                    executable(exercise, &ready)
                } else {
                    Err(NotFound::Nothing)
                };
            }
            [only] => only.to_string(),
            several => {
                return Err(NotFound::Several(
                    several.iter().map(|name| name.to_string()).collect(),
                ));
            }
        };
        source(exercise, &neighbours, &folder.join(&chosen), &chosen)
    }
}

/// The files that could be the main one: those that are `named` as the exercise asks, else the
/// `others` that have an entry, else any.
fn mains<'a>(
    exercise: &Exercise,
    neighbours: &Neighbours,
    named: Vec<&'a String>,
    others: &[&'a String],
) -> Vec<&'a String> {
    let has_entry = |name: &&String| has_entry(exercise, neighbours, name);
    let companions = |name: &&String| companions(neighbours, name);
    let with_entry = || others.iter().copied().filter(has_entry);
    let candidates = match named.as_slice() {
        // queens.cpp may hold a class whose `main` is in a file of its own.
        [only] if !others.is_empty() && !has_entry(only) => {
            let users: Vec<_> = with_entry()
                .filter(|name| companions(name).iter().any(|file| file.name == **only))
                .collect();
            return if users.len() == 1 { users } else { named };
        }
        [] if others.len() > 1 => Some(with_entry().collect::<Vec<_>>())
            .filter(|found| !found.is_empty())
            .unwrap_or(others.to_vec()),
        [] => return others.to_vec(),
        _ => return named,
    };
    let imported: Vec<_> = candidates.iter().flat_map(companions).map(|file| file.name).collect();
    let roots: Vec<_> =
        candidates.iter().copied().filter(|name| !imported.contains(name)).collect();
    if roots.is_empty() { candidates } else { roots }
}

/// Whether a file is the instructor's rather than the student's.
pub fn is_the_courses(exercise: &Exercise, name: &str) -> bool {
    exercise.course.owns(name) || name.starts_with("reference/") || name.starts_with("exercises/")
}

/// The files that a source file includes or imports.
pub fn companions(neighbours: &Neighbours, name: &str) -> Vec<SourceFile> {
    (Language::of_file(name).zip(neighbours.read(name)))
        .map(|(language, file)| (language.companions)(&file, neighbours))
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

/// The name alone would not do: many students call their main file `QueensTest`.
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

/// The names that lie in the fewest subfolders.
fn nearest_of(mut names: Vec<&String>) -> Vec<&String> {
    let depth = |name: &str| name.matches('/').count();
    let least = names.iter().map(|name| depth(name)).min();
    names.retain(|name| Some(depth(name)) == least);
    names
}

/// Reads the source file at `path`, which is `name` among `neighbours`.
fn source(
    exercise: &Exercise,
    neighbours: &Neighbours,
    path: &Path,
    name: &str,
) -> Result<Submission, NotFound> {
    let accepted = language::extensions(&exercise.languages);
    let refuse = |reason: String| Err(NotFound::Unusable(reason));
    let asks_for_header =
        |language: &&Language| !exercise.course.asked(language, &exercise.file).is_empty();
    let of_header = || exercise.language_of(name).filter(asks_for_header);
    let language = match Language::of_file(name)
        .map(|usual| exercise.language_of(name).unwrap_or(usual))
        .or_else(of_header)
    {
        None => {
            return refuse(misplaced::renaming(exercise, name).unwrap_or_else(|| format!(
                "cannot tell the language of {name} from its extension; rename it to end in {accepted}"
            )));
        }
        Some(language) if !exercise.languages.contains(&language) => {
            let obstacle = exercise.api().and_then(language.cannot_express);
            let because = obstacle.map(|why| format!(" ({why})")).unwrap_or_default();
            return refuse(format!(
                "{name} is {}, which {} does not accept{because}; write it in a file that ends in {accepted}",
                language.name, exercise.id
            ));
        }
        Some(language) => language,
    };
    let (program, guesses) = text::with_guesses(|| {
        let main = SourceFile { name: name.to_owned(), text: text::read(path, MAX_FILE_BYTES)? };
        anyhow::Ok(exercise.course.gather(language, &exercise.file, main, neighbours))
    });
    let program = program.map_err(|error| NotFound::Unusable(format!("{error:#}")))?;
    if program.sources.all().map(|file| file.text.len() as u64).sum::<u64>() > MAX_TOTAL_BYTES {
        return refuse(format!(
            "{name} and the files that it uses are larger than the limit of {}",
            text::size(MAX_TOTAL_BYTES)
        ));
    }
    // Some neighbours were only looked at.
    let told = |file: &SourceFile| {
        let guess = guesses.iter().find(|guess| guess.path.ends_with(&file.name))?;
        Some(guess.told_of(&file.name))
    };
    let guesses = program.sources.all().filter_map(told).collect();
    Ok(Submission { name: base_name(name).to_owned(), guesses, ..program.into() })
}

fn executable(exercise: &Exercise, path: &Path) -> Result<Submission, NotFound> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if exercise.rules().next().is_some() {
        return Err(NotFound::Unusable(format!(
            "{name} is an executable, but {} has rules for the source; give that file",
            exercise.id
        )));
    }
    if exercise.api().is_some()
        || exercise.languages.iter().any(|language| exercise.course.drives(language))
    {
        return Err(NotFound::Unusable(format!(
            "{name} is an executable, but {} asks for a function or a class; give its source file",
            exercise.id
        )));
    }
    let path = path
        .canonicalize()
        .map_err(|error| NotFound::Unusable(format!("cannot read {name}: {error}")))?;
    Ok(Submission { name, code: Code::Executable(path), guesses: Vec::new() })
}

/// The mode alone would not do: on a Windows drive every file is executable.
fn is_executable(path: &Path) -> bool {
    const MAGIC: [&[u8]; 4] = [b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = [0; 4];
    path.metadata().is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && MAGIC.iter().any(|magic| start.starts_with(magic))
}

fn has_stem(name: &str, stem: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(own, _)| own.to_lowercase() == stem.to_lowercase())
}

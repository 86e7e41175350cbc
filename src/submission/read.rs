//! Reads the file that was chosen as the submission, or says why it cannot be graded.

use std::io::Read;
use std::path::Path;

use harness_base::path::SlashPath;
use harness_base::platform::{self, Canonical};
use harness_base::source::{self, Neighbours, SourceFile};
use harness_base::text;
use harness_languages::Language;

use super::{GuessedFile, NotFound, Submission, SubmittedCode, misplaced};
use crate::exercise::Exercise;

/// The limit on the total size of a submission's source files.
const MAX_TOTAL_BYTES: u64 = 8 * text::MIB;

/// Reads the source file at `path`, which is `name` among `neighbours`.
pub fn source(
    exercise: &Exercise,
    neighbours: &Neighbours,
    path: &Path,
    name: &str,
) -> Result<Submission, NotFound> {
    let accepted = harness_languages::extensions(&exercise.languages);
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
    let (program, guesses) = neighbours.log.during(|| {
        let text = source::read_logged(path, &neighbours.log)?;
        let main = SourceFile { name: name.to_owned(), text };
        let mut program = exercise.course.gather(language, &exercise.file, main, neighbours);
        super::student_tests::complete(exercise, neighbours, &mut program);
        anyhow::Ok(program)
    });
    let program = program.map_err(|error| NotFound::Unusable(format!("{error:#}")))?;
    if program.sources.all().map(|file| file.text.len() as u64).sum::<u64>() > MAX_TOTAL_BYTES {
        return refuse(format!(
            "{name} and the files that it uses are larger than the limit of {}",
            text::size(MAX_TOTAL_BYTES)
        ));
    }
    // Some files were read and then not used. A guessed encoding is reported only for a file that
    // is part of the program.
    let told = |file: &SourceFile| {
        // Files are matched by their text, because a file may have been given another name or path
        // since it was read.
        let is_of_file =
            |guess: &&text::Guess| source::read(&guess.path).is_ok_and(|text| text == file.text);
        let sentence = guesses.iter().find(is_of_file)?.told_of(&file.name);
        Some(GuessedFile { name: file.name.clone(), sentence })
    };
    let guesses = program.sources.all().filter_map(told).collect();
    Ok(Submission { name: SlashPath::new(name).file_name().to_owned(), guesses, ..program.into() })
}

pub fn executable(exercise: &Exercise, path: &Path) -> Result<Submission, NotFound> {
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
        .canonical()
        .map_err(|error| NotFound::Unusable(format!("cannot read {name}: {error}")))?;
    Ok(Submission { name, code: SubmittedCode::Executable(path), guesses: Vec::new() })
}

/// Whether a file is a program that can be run as it is. Its first bytes are checked as well as its
/// mode, because on a Windows drive every file is marked executable.
pub fn is_executable(path: &Path) -> bool {
    const MAGIC: [&[u8]; 4] = [b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = [0; 4];
    path.metadata().is_ok_and(|about| platform::is_marked_executable(&about))
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && MAGIC.iter().any(|magic| start.starts_with(magic))
}

//! Decides what to grade among one student's files, and says where that took a guess.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::bundle::Bundle;
use super::plain;
use super::roster::Student;
use super::unpack::{self, Stop, Unpacked};
use crate::exercise::Exercise;
use crate::language::Language;
use crate::source::{self, Neighbours, SourceFile};
use crate::submission::{NotFound, Reach, Submission};
use crate::{report, text};

/// How many source files are kept for a person to choose from.
const MAX_CANDIDATES: usize = 8;

pub enum Choice {
    Grade(Submission),
    /// Nothing that was handed in is code: a zero, for this reason.
    Nothing(String),
    /// A person must decide, for this reason, perhaps among these files.
    Undecided(String, Vec<SourceFile>),
}

/// Unpacks into the empty `folder`, and adds to `attention` what a person should know.
pub fn choose(
    exercise: &Exercise,
    download: &Bundle,
    student: &Student,
    folder: &Path,
    attention: &mut Vec<String>,
) -> Result<Choice> {
    let Unpacked { mut names, refused } = match unpack::unpack(download, &student.files, folder) {
        Ok(unpacked) => unpacked,
        Err(Stop::Limit(limit)) => {
            return Ok(Choice::Undecided(
                format!("the submission was refused: it has {limit}"),
                vec![],
            ));
        }
        Err(Stop::Unreadable(error)) => return Err(error.into()),
        Err(Stop::Fault(fault)) => return Err(fault),
    };
    let renamed = drop_txt(folder, &mut names)?;
    let wrapper = wrapper(&names);
    let root = folder.join(wrapper);
    let sources: Vec<_> = (names.iter().filter_map(|name| name.strip_prefix(wrapper)))
        .filter(|name| Language::of_file(name).is_some())
        .collect();

    let problem = match Submission::locate(exercise, &root, Reach::Tree) {
        Ok(mut submission) => {
            if let Some(given) =
                renamed.iter().find(|name| plain::without_txt(name) == Some(&submission.name))
            {
                submission.name.clone_from(given);
            }
            attention.extend((!refused.is_empty()).then(|| report::list(&refused)));
            attention.extend(guesses(exercise, &submission, &sources));
            return Ok(Choice::Grade(submission));
        }
        Err(NotFound::Nothing) if !refused.is_empty() => report::list(&refused),
        Err(NotFound::Nothing) if student.has_earlier_attempt => {
            "the latest attempt has no source file".to_owned()
        }
        Err(NotFound::Nothing) if names.is_empty() => {
            return Ok(Choice::Nothing("no file was handed in".to_owned()));
        }
        Err(NotFound::Nothing) if sources.is_empty() => {
            let only = text::shorten(&report::list(&names), 300);
            return Ok(Choice::Nothing(format!("no source file was handed in, only {only}")));
        }
        Err(NotFound::Nothing) => {
            format!("none of these is a solution: {}", report::list(&sources))
        }
        Err(problem) => problem.to_string().replace(&*root.to_string_lossy(), ""),
    };
    let neighbours = Neighbours::of(&root);
    let candidates = sources.iter().filter_map(|name| neighbours.read(name)).take(MAX_CANDIDATES);
    Ok(Choice::Undecided(problem, candidates.collect()))
}

/// Where there is no other source, takes `queens.cpp.txt` as `queens.cpp`. Returns the old names.
fn drop_txt(folder: &Path, names: &mut [String]) -> Result<Vec<String>> {
    let mut renamed = Vec::new();
    if names.iter().all(|name| Language::of_file(name).is_none()) {
        for name in names {
            if let Some(bare) = plain::without_txt(name).filter(|bare| !folder.join(bare).exists())
            {
                fs::rename(folder.join(&*name), folder.join(bare))?;
                renamed.extend(name.rsplit('/').next().map(str::to_owned));
                name.truncate(bare.len());
            }
        }
    }
    Ok(renamed)
}

/// The folders around all of the code and its project files, with a final `/`.
fn wrapper(names: &[String]) -> &str {
    let is_project = |name: &&str| {
        plain::is_code(name) || matches!(&*source::extension(name), "mod" | "toml" | "json" | "inc")
    };
    let project = names.iter().map(String::as_str).filter(is_project);
    let shared = project.reduce(|a, b| &a[..text::common_start(a, b)]).unwrap_or_default();
    &shared[..shared.rfind('/').map_or(0, |slash| slash + 1)]
}

fn guesses(exercise: &Exercise, submission: &Submission, sources: &[&str]) -> Vec<String> {
    let (name, wanted) = (&submission.name, submission.name_wanted(exercise));
    let used: Vec<_> =
        submission.program().iter().flat_map(|program| program.sources.all()).collect();
    // A problem package asks for no name, so a name singles no file out.
    let is_singled_out = wanted.is_none() && exercise.package.is_none();
    let could_be_meant = |other: &&&str| {
        let base = other.rsplit('/').next().unwrap_or(other);
        used.iter().all(|file| file.name != **other)
            && exercise.support.iter().all(|file| file.name != base)
            && (!is_singled_out || base.to_lowercase().starts_with(&exercise.file.to_lowercase()))
    };
    let rivals: Vec<_> = sources.iter().filter(could_be_meant).collect();
    let misnamed = wanted.as_ref().map(|wanted| format!("the file is named {name}, not {wanted}"));
    let passed_over = (!rivals.is_empty())
        .then(|| format!("{name} was graded, and not {}", report::list(&rivals)));
    misnamed.into_iter().chain(passed_over).collect()
}

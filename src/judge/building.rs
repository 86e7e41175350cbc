//! A solution, built as its exercise asks and ready to run within its limits.

use anyhow::Result;

use crate::compile::{Build, Machine};
use crate::exercise::Exercise;
use crate::language::{Asset, BuildError, Job, Program};
use crate::run::Runner;
use crate::sandbox::Cancel;
use crate::source::{SourceFile, Sources, base_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Verdict,
    /// To give the answers that others are held to, so it is checked for damage first.
    Reference,
    /// With sanitizers, to explain a failure.
    Diagnosis,
}

/// With the exercise's flags and the course's files.
pub fn build(
    machine: &Machine,
    exercise: &Exercise,
    program: &Program,
    purpose: Purpose,
    cancel: &Cancel,
) -> Result<Build, BuildError> {
    let (sources, assets) = (with_course(exercise, program), assets(exercise)?);
    let flags = exercise.flags.get(program.language.id).map_or(&[][..], Vec::as_slice);
    let instrumented = purpose == Purpose::Diagnosis;
    let job = Job { sources: &sources, assets: &assets, api: exercise.api(), flags, instrumented };
    let build = if purpose == Purpose::Reference { Machine::build_checked } else { Machine::build };
    Ok(build(machine, program.language, &job, cancel)??)
}

pub fn assets(exercise: &Exercise) -> Result<Vec<Asset>> {
    exercise
        .course
        .assets
        .iter()
        .map(|(name, data)| Ok((name.clone(), data.bytes()?.into())))
        .collect()
}

/// The course's code takes the place of the student's copies, and its driver that of their main.
fn with_course(exercise: &Exercise, Program { language, sources }: &Program) -> Sources {
    let course = &exercise.course;
    let folder = sources.main.name.strip_suffix(base_name(&sources.main.name)).unwrap_or_default();
    let placed =
        |file: &SourceFile| SourceFile { name: format!("{folder}{}", file.name), ..file.clone() };
    let mut supplied = course.code_for(language).map(placed);
    let own = sources.others.iter().filter(|file| !course.owns(&file.name));
    match course.driver(language).and_then(|_| supplied.next()) {
        Some(driver) => {
            let adapted = |file: &SourceFile| match language.takes(&file.name) {
                true => SourceFile {
                    name: file.name.clone(),
                    text: (language.without_main)(file, &driver),
                },
                false => file.clone(),
            };
            let own =
                std::iter::once(&sources.main).filter(|main| main.name != driver.name).chain(own);
            Sources { others: own.map(adapted).chain(supplied).collect(), main: driver }
        }
        None => {
            let supplied = supplied.filter(|file| file.name != sources.main.name);
            Sources { main: sources.main.clone(), others: own.cloned().chain(supplied).collect() }
        }
    }
}

/// What a student who failed should know of how their files were changed for the course's.
pub fn notes(exercise: &Exercise, program: &Program) -> Vec<String> {
    let built = with_course(exercise, program);
    let note = |own: &SourceFile| {
        let used = built.all().find(|file| base_name(&file.name) == base_name(&own.name))?;
        let line = own.text.lines().zip(used.text.lines()).position(|(own, used)| own != used);
        match (exercise.course.owns(&own.name), line) {
            _ if own.text == used.text => None,
            (true, _) => Some(format!(
                "Your {} differs from the course's, which was used instead.",
                own.name
            )),
            (false, line) => Some(format!(
                "{} is the main program, so yours in {} was skipped, from line {}.",
                base_name(&built.main.name),
                own.name,
                line? + 1
            )),
        }
    };
    program.sources.all().filter_map(note).collect()
}

pub fn runner<'a>(machine: &'a Machine, exercise: &Exercise, build: &'a Build) -> Runner<'a> {
    Runner::new(&machine.sandbox, build, exercise.limits_for(build.language()))
}

//! A solution, built as its exercise asks and ready to run within its limits.

use anyhow::Result;

use crate::compile::{Build, Machine};
use crate::exercise::{Exercise, TestFile};
use crate::language::{Asset, BuildError, Job, Program, Tests};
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
    /// With sanitizers, to find every error of memory and every leak.
    MemoryChecks,
    /// Without the C++ library's checks of bounds, which cost time.
    Unchecked,
    /// To list the compiler's warnings.
    Warnings,
    /// To be run in a debugger.
    Debugging,
}

/// With the exercise's flags and the course's files.
pub fn build(
    machine: &Machine,
    exercise: &Exercise,
    program: &Program,
    purpose: Purpose,
    cancel: &Cancel,
) -> Result<Build, BuildError> {
    build_for(machine, exercise, program, None, purpose, cancel)
}

/// With a test file, if there is one, in place of any driver.
pub fn build_for(
    machine: &Machine,
    exercise: &Exercise,
    program: &Program,
    file: Option<&TestFile>,
    purpose: Purpose,
    cancel: &Cancel,
) -> Result<Build, BuildError> {
    let (mut sources, assets) = (with_course(exercise, program, file), assets(exercise, file)?);
    let tests = file.map(|file| claim(exercise, file, &mut sources));
    let flags = exercise.flags.get(program.language.id).map_or(&[][..], Vec::as_slice);
    let rules = program.language.rules;
    let (added, instrumented) = match purpose {
        Purpose::Verdict | Purpose::Reference => (&[][..], false),
        Purpose::Unchecked => (&[crate::language::UNCHECKED_BOUNDS][..], false),
        Purpose::Diagnosis => (&[][..], true),
        Purpose::MemoryChecks => {
            (rules.memory.as_ref().map_or(&[][..], |checks| checks.flags), true)
        }
        Purpose::Debugging => (program.language.debugging.flags, false),
        Purpose::Warnings => (rules.warning_flags, false),
    };
    let flags =
        &flags.iter().cloned().chain(added.iter().map(ToString::to_string)).collect::<Vec<_>>();
    let job = Job {
        sources: &sources,
        assets: &assets,
        is_driven: file.is_some() || exercise.course.driver(program.language).is_some(),
        api: exercise.api().filter(|_| file.is_none()),
        tests: tests.as_ref(),
        flags,
        instrumented,
    };
    let build = if purpose == Purpose::Reference { Machine::build_checked } else { Machine::build };
    Ok(build(machine, program.language, &job, cancel)??)
}

/// Takes out of the sources what belongs to the framework, and keeps the course's own of that.
fn claim(exercise: &Exercise, file: &TestFile, sources: &mut Sources) -> Tests {
    let (course, framework) = (&exercise.course, file.framework);
    let folder = sources.main.name.strip_suffix(&file.source.name).unwrap_or_default();
    sources
        .others
        .retain(|other| !framework.claims(other.name.strip_prefix(folder).unwrap_or(&other.name)));
    let names = sources.all().map(|own| own.name.clone());
    let is_withheld = |own: &SourceFile| {
        course.hidden_for(Some(file)).is_none() && course.hidden.code.contains(own)
    };
    Tests {
        framework,
        runs_disabled: file.runs_disabled,
        claimed: course
            .code()
            .filter(|own| framework.claims(&own.name) && !is_withheld(own))
            .cloned()
            .collect(),
        course_files: names.filter(|name| course.owns(name)).collect(),
    }
}

/// The course's data and archives, with the hidden ones if the build is a hidden test file's.
pub fn assets(exercise: &Exercise, tests: Option<&TestFile>) -> Result<Vec<Asset>> {
    let course = &exercise.course;
    let hidden = course.hidden_for(tests).into_iter().flat_map(|hidden| &hidden.assets);
    let all = course.assets.iter().chain(hidden);
    all.map(|(name, data)| Ok((name.clone(), data.bytes()?.into()))).collect()
}

/// The course's code takes the place of the student's copies, and its driver or test file that of
/// their main.
fn with_course(
    exercise: &Exercise,
    Program { language, sources }: &Program,
    tests: Option<&TestFile>,
) -> Sources {
    let course = &exercise.course;
    let main = tests.map(|file| &file.source).or(course.driver(language));
    let folder = course.folder_among(language, sources, main);
    let placed =
        |file: &SourceFile| SourceFile { name: format!("{folder}{}", file.name), ..file.clone() };
    let hidden = course.hidden_for(tests).into_iter().flat_map(|hidden| &hidden.code);
    let supplied =
        (course.code_for(language).filter(|file| Some(*file) != course.driver(language)))
            .chain(hidden.filter(|file| language.takes(&file.name)))
            .map(placed);
    let own = sources.others.iter().filter(|file| !course.owns(&file.name));
    match main.map(placed) {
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
pub fn notes(exercise: &Exercise, program: &Program, tests: Option<&TestFile>) -> Vec<String> {
    let built = with_course(exercise, program, tests);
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

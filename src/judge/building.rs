//! A solution, built as its exercise asks and ready to run within its limits.

use crate::compile::{Build, Machine};
use crate::exercise::Exercise;
use crate::language::{BuildError, Job, Program};
use crate::run::Runner;
use crate::sandbox::Cancel;
use crate::source::SourceFile;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Verdict,
    /// To give the answers that others are held to, so it is checked for damage first.
    Reference,
    /// With sanitizers, to explain a failure.
    Diagnosis,
}

/// With the exercise's flags, and its support files in place of any copies.
pub fn build(
    machine: &Machine,
    exercise: &Exercise,
    program: &Program,
    purpose: Purpose,
    cancel: &Cancel,
) -> Result<Build, BuildError> {
    let mut sources = program.sources.clone();
    let main = &program.sources.main.name;
    let folder = main.rfind('/').map_or("", |slash| &main[..=slash]);
    for file in exercise.support_for(program.language) {
        let name = format!("{folder}{}", file.name);
        sources.others.retain(|own| own.name != name);
        sources.others.extend((name != *main).then(|| SourceFile { name, ..file.clone() }));
    }
    let flags = exercise.flags.get(program.language.id).map_or(&[][..], Vec::as_slice);
    let instrumented = purpose == Purpose::Diagnosis;
    let job = Job { sources: &sources, api: exercise.api(), flags, instrumented };
    let build = if purpose == Purpose::Reference { Machine::build_checked } else { Machine::build };
    Ok(build(machine, program.language, &job, cancel)??)
}

pub fn runner<'a>(machine: &'a Machine, exercise: &Exercise, build: &'a Build) -> Runner<'a> {
    Runner::new(&machine.sandbox, build, exercise.limits_for(build.language()))
}

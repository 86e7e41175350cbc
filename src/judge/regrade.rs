//! Makes the key that says whether a stored result still stands.

use harness_base::cache::Key;

use crate::exercise::{Exercise, Trial};

/// Hashes all in an exercise that decides a result. The hash is the same on every machine.
///
/// The pattern below names every field, and the trials are hashed whole, so that a new field of
/// either cannot be forgotten. Debug forms may change with the source, but then so does its hash.
pub fn key(exercise: &Exercise, trials: &[Trial], strict: bool) -> Key {
    let Exercise {
        id,
        file,
        other_names,
        languages,
        interface,
        puzzle,
        limits,
        stacks_mib,
        flags,
        course,
        growing,
        checks_memory,
        frozen,
        // What these decide is in the trials.
        cases: _,
        checker: _,
        generator: _,
        package: _,
        folder: _,
        about: _,
        warnings: _,
        guesses: _,
    } = exercise;
    let compilers: Vec<_> =
        languages.iter().map(|language| language.runtime.tool.variable).collect();
    let naming = (id, file, other_names, languages, interface);
    let judging =
        (puzzle, limits, stacks_mib, flags, course, compilers, growing, &frozen.mistakes, strict);
    Key::new(crate::SOURCE_HASH)
        .with(format!("{naming:?} {judging:?} {checks_memory}"))
        .with_all(trials.iter().map(|trial| format!("{trial:?}")))
}

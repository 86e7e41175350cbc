//! Makes the key that tells whether a stored result can be reused, or the submission must be graded
//! again.

use harness_base::cache::Key;

use crate::exercise::{Exercise, Trial};

/// Hashes everything in an exercise that can affect a result. The hash is the same on every
/// machine.
///
/// The pattern below names every field of `Exercise`, and the trials are hashed whole, so that a
/// new field of either cannot be forgotten. It is safe to hash `Debug` output: if a new release
/// changes that output, `SOURCE_HASH` changes the key anyway.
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
        // The remaining fields affect a result only through the trials, which are hashed below.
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

//! Finds cases that are valid but test too little: repeated inputs, and one answer that passes
//! every case.

use std::collections::HashMap;

use anyhow::Result;
use harness_base::text;

use crate::check::Check;
use crate::exercise::Trial;
use crate::run::Observed;

/// To see whether a solution that always gives the same answer could pass, the expected answers of
/// this many cases are each tried on all the cases.
const MAX_CONSTANTS: usize = 8;

pub fn all(check: &Check, trials: &[Trial]) -> Result<Vec<String>> {
    let trials = &trials[..trials.partition_point(|trial| trial.case.rule().is_none())];
    let trials = &trials[..trials.partition_point(|trial| trial.case.command_test().is_none())];
    let mut found = repeats(trials)?;
    found.extend(constant_answer(check, trials)?);
    Ok(found)
}

fn repeats(trials: &[Trial]) -> Result<Vec<String>> {
    let (mut first_with, mut found) = (HashMap::new(), Vec::new());
    for Trial { case, input, .. } in trials {
        let first = *first_with.entry(input.digest()?).or_insert(&case.name);
        if *first != case.name {
            found.push(format!("`{}` repeats the input of `{first}`; change one", case.name));
        }
    }
    Ok(found)
}

fn constant_answer(check: &Check, trials: &[Trial]) -> Result<Option<String>> {
    // If no case has any input, a constant answer is what the exercise asks for.
    if trials.iter().all(|trial| trial.input.is_empty()) {
        return Ok(None);
    }
    let passes_all = |constant: &&Trial| {
        let observed = Observed::from(*constant);
        trials.iter().all(|trial| check.accepts(trial, &observed))
    };
    // A case with several expected answers does not give one constant, so it is not tried.
    let mut constants = trials.iter().take(MAX_CONSTANTS).filter(|trial| trial.expected.len() == 1);
    let Some(constant) = constants.find(passes_all).map(|trial| &trial.expected[0].answer) else {
        return Ok(None);
    };
    Ok(Some(format!(
        "the constant answer `{}` passes every case; add a case with another answer",
        text::shorten(&text::from_output(&constant.bytes()?).trim().replace('\n', " "), 40)
    )))
}

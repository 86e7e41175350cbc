//! Ways in which sound cases can still prove too little.

use std::collections::HashMap;

use anyhow::Result;

use crate::check::Check;
use crate::exercise::Answer;
use crate::judge::Trial;
use crate::text;

/// How many of the cases' answers are tried as the answer to every case.
const MAX_CONSTANTS: usize = 8;

pub fn all(check: &Check, trials: &[Trial]) -> Result<Vec<String>> {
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
    // With no input, a constant is what the exercise asks for.
    if trials.iter().all(|trial| trial.input.text().is_ok_and(|text| text.is_empty())) {
        return Ok(None);
    }
    let passes_all = |answer: &&Answer| {
        let accepts =
            |t: &Trial| matches!(check.compare(&t.case, &t.input, &t.expected, answer), Ok(Ok(_)));
        trials.iter().all(accepts)
    };
    let mut constants = trials.iter().map(|trial| &trial.expected).take(MAX_CONSTANTS);
    let Some(constant) = constants.find(passes_all) else { return Ok(None) };
    Ok(Some(format!(
        "the constant answer `{}` passes every case; add a case with another answer",
        text::shorten(&text::from_output(&constant.bytes()?).trim().replace('\n', " "), 40)
    )))
}

//! The signature that `--function` gives: as the harness shows one, or pasted from code.

use anyhow::{Context, Result, anyhow};

use super::inferred::{self, Inferred};
use crate::language::{self, Declaration, Language};
use crate::value::{Api, Param, Signature, Type};

const FORM: &str = "write it as in 'twoSum(nums: list<int>, target: int) -> list<int>', or paste its first line from code that gives the types";

/// Code that several languages could have written is read as `preferred`, if that is one of them.
pub fn read(text: &str, preferred: &'static Language) -> Result<Inferred> {
    let (name, rest) = text.split_once('(').context(FORM)?;
    if !name.trim().contains(char::is_whitespace) {
        let mut notes = Vec::new();
        let signature = inferred::with_effect(shown(name.trim(), rest)?, false, &mut notes);
        signature.check().map_err(|error| anyhow!(error))?;
        return Ok(Inferred { api: Api::function(signature), notes });
    }
    let unknown_types = |declaration: &Declaration| {
        let types =
            declaration.params.iter().map(|(_, spelled)| spelled).chain([&declaration.returns]);
        types.filter(|spelled| spelled.kind.is_none() && !declaration.is_constructor).count()
    };
    let (language, declarations) = std::iter::once(&preferred)
        .chain(language::ALL)
        .map(|language| {
            let authoring = language.authoring;
            (language, authoring.declarations(&(authoring.with_body)(text)))
        })
        .filter(|(_, found)| !found.is_empty())
        .min_by_key(|(_, found)| found.iter().map(unknown_types).sum::<usize>())
        .context(FORM)?;
    inferred::from_declarations(language, declarations, &[])
}

/// `rest` follows the opening parenthesis.
fn shown(name: &str, rest: &str) -> Result<Signature> {
    let kind = |text: &str| text.parse::<Type>().map_err(|error| anyhow!(error));
    let (params, result) = rest.split_once(')').context(FORM)?;
    let returns = match result.trim() {
        "" => Type::Nothing,
        result => kind(result.strip_prefix("->").context(FORM)?)?,
    };
    let mut depth = 0;
    let between_params = |c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    };
    let params = params.split(between_params).filter(|text| !text.trim().is_empty()).map(|text| {
        let (name, of_kind) = text.split_once(':').context(FORM)?;
        Ok(Param::unbounded(name.trim(), kind(of_kind)?))
    });
    Ok(Signature::new(name, params.collect::<Result<_>>()?, returns))
}

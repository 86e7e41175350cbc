//! Reads the signature that `--function` gives. It is in the harness's own notation, or is pasted
//! from code.

use anyhow::{Context, Result, anyhow};
use harness_base::value::{Api, Param, Signature, Type};
use harness_languages::{Declaration, Language};

use super::inferred::{self, Inferred};

const FORM: &str = "write it as in 'twoSum(nums: list<int>, target: int) -> list<int>', or paste its first line from code that gives the types";

/// Reads a signature. If pasted code fits several languages equally well, `preferred` is chosen.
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
        .chain(harness_languages::ALL)
        .map(|language| {
            let authoring = language.authoring;
            (language, authoring.declarations(language.grammar, &(authoring.with_body)(text)))
        })
        .filter(|(_, found)| !found.is_empty())
        .min_by_key(|(_, found)| found.iter().map(unknown_types).sum::<usize>())
        .context(FORM)?;
    inferred::from_declarations(language, declarations, &[])
}

/// Reads a signature in the harness's own notation. `rest` is the text after the opening
/// parenthesis.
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

#[cfg(test)]
mod tests {
    use harness_base::value::mutation::mutants;

    use super::*;

    #[test]
    fn a_fuzzed_signature_is_refused_or_valid() {
        let samples = [
            "twoSum(nums: list<int>, seen: map<string, optional<long>>) -> list<int>",
            "vector<int> f(const vector<vector<char>>& grid, ListNode* head)",
            "int* f(char** words, int wordsSize, int* returnSize)",
            "public static List<Integer> f(int[][] a, Map<String, Long> b)",
            "def f(self, a: dict[str, list[int]], b: Optional[TreeNode]) -> int | None:",
            "func f(a [][]byte, m map[string]int) (int, error)",
            "pub fn f(a: &mut Vec<i32>, t: Option<Rc<RefCell<TreeNode>>>) -> Result<i64, String>",
            "/** @param {number[][]} a @return {?string} */ function f(a)",
        ];
        let mut accepted = 0;
        // Each mutant is parsed in every language, which is slow, so only every fifth is used.
        for text in mutants(&samples).step_by(5) {
            let Ok(inferred) = read(&text, harness_languages::ALL[0]) else { continue };
            for entry in &inferred.api.entries {
                assert_eq!(entry.check(), Ok(()), "{text:?}");
                assert_eq!(
                    entry.returns.to_string().parse().unwrap_or(Type::Nothing),
                    entry.returns,
                    "{text:?}"
                );
            }
            accepted += 1;
        }
        assert!(accepted > 20, "only {accepted} were valid");
    }
}

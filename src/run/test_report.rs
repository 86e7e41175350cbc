//! What a test framework adds to a run.

use harness_languages::SourceLine;

/// Holds what a framework says about a test, besides whether it passed.
#[derive(Clone, Default)]
pub struct TestReport {
    /// The test gave itself these points.
    pub score: Option<f64>,
    pub leaderboard_value: Option<serde_json::Value>,
    pub subtest: Option<String>,
    /// If the failure arose in code that the test called, these are the test's own line and
    /// statement.
    pub caller: Option<(SourceLine, String)>,
    /// The failure arose outside any test, in a statement of the test file that is not an import.
    pub is_in_declaration: bool,
    /// The tests loaded only after the submission's top-level statements were removed.
    pub is_second_try: bool,
}

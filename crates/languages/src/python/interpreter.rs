//! What every start of Python needs, whether it runs a submission or a course's tests.

use harness_sandbox::Command;

use crate::Toolchain;

/// Skipping `site` saves most of the start-up time; `runner.py` does the little of it that matters.
pub(crate) fn interpreter(toolchain: &Toolchain) -> Command {
    toolchain.command().args(["-S", "-B", "-X", "utf8"]).env("PYTHONHASHSEED", "0")
}

/// Blanks a `coding` comment in the first two lines, because the text is UTF-8 by now.
pub(crate) fn without_coding(text: &str) -> String {
    let mut lines: Vec<&str> = text.splitn(3, '\n').collect();
    let is_comment = |line: &&mut &str| line.trim().is_empty() || line.trim().starts_with('#');
    for line in lines.iter_mut().take(2).take_while(is_comment) {
        if line.contains("coding") {
            *line = "#";
        }
    }
    lines.join("\n")
}

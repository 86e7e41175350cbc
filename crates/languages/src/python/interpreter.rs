//! What every start of Python needs, whether it runs a submission or a course's tests.

use harness_sandbox::Command;

use crate::Toolchain;

/// Returns the command that starts Python. `-S` skips the `site` module, which is most of the
/// start-up time. `runner.py` does the few parts of `site` that matter.
pub(crate) fn interpreter(toolchain: &Toolchain) -> Command {
    toolchain.command().args(["-S", "-B", "-X", "utf8"]).env("PYTHONHASHSEED", "0")
}

/// Sets up the scientific libraries for a run with limits and no screen. Left alone, they start a
/// thread for each core, and those threads use CPU time even while they wait.
pub(crate) fn with_library_settings(command: Command) -> Command {
    let thread_counts =
        ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"];
    let command = thread_counts.iter().fold(command, |command, name| command.env(name, "1"));
    command.env("MPLBACKEND", "Agg")
}

/// Blanks a `# coding:` comment in the first two lines. The text has been converted to UTF-8, so
/// the encoding that it names would be wrong.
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

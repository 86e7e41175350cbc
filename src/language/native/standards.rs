//! Code that fails for want of a newer standard, or of a library that online editors supply.

use crate::language::CompileError;

/// The standard after the one that is used by default.
pub struct Newer {
    pub name: &'static str,
    pub flag: &'static str,
    /// Found in an error, or in the line that it quotes, where code needs this standard.
    pub signs: &'static [&'static str],
}

/// Used by every file that has a uthash table.
pub const UTHASH_TYPE: &str = "UT_hash_handle";
pub const UTHASH_HEADER: &str = "uthash.h";

impl Newer {
    pub fn is_wanted_by(&self, error: &CompileError) -> bool {
        let from_first = error.output.lines().skip_while(|line| !line.contains("error: "));
        let mut first =
            from_first.enumerate().take_while(|(n, line)| *n == 0 || !line.contains("error: "));
        first.any(|(_, line)| self.signs.iter().any(|sign| line.contains(sign)))
    }

    /// `obstacle` says why the standard did not serve.
    pub fn explain(&self, error: CompileError, obstacle: &str) -> CompileError {
        let summary = format!("{} (this looks like {}, {obstacle})", error.summary, self.name);
        CompileError { summary, ..error }
    }
}

pub fn name_missing_library(error: CompileError) -> CompileError {
    let says = |start: &str, word: &str| error.summary.contains(&format!("{start}{word}"));
    let lacks_header = says(": ", UTHASH_HEADER) || says(": '", UTHASH_HEADER);
    if !lacks_header && !says("'", UTHASH_TYPE) {
        return error;
    }
    let place = error.summary.split(": ").next().unwrap_or_default();
    CompileError::new(
        format!("{place}: this needs the uthash library, and {UTHASH_HEADER} was not found"),
        format!(
            "Install it (`apt install uthash-dev` or `brew install uthash`), or put {UTHASH_HEADER} \
             beside your file. A whole program must also include it.\n{}",
            error.output
        ),
    )
}

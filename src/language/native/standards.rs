//! Code that fails for want of a newer standard, or of a library that online editors supply.

use crate::language::{CompileError, ErrorKind};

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
        let message = format!("{} (this looks like {}, {obstacle})", error.message, self.name);
        CompileError { message, ..error }
    }
}

/// Online editors include uthash unasked, so its absence may show only as an unknown type.
pub fn name_missing_library(error: CompileError) -> CompileError {
    let kind = ErrorKind::missing_import(UTHASH_HEADER);
    if error.kind != kind && !error.message.contains(&format!("'{UTHASH_TYPE}")) {
        return error;
    }
    let message = format!("this needs the uthash library, and {UTHASH_HEADER} was not found");
    let output = format!(
        "Install it (`apt install uthash-dev` or `brew install uthash`), or put {UTHASH_HEADER} \
         beside your file. A whole program must also include it.\n{}",
        error.output
    );
    error.reworded(message, output).of_kind(kind)
}

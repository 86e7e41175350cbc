//! Explains the errors of code that needs a newer standard, or a library that online editors
//! supply.

use harness_base::source::Sources;

use super::inspect::is_clang;
use crate::system::by_system;
use crate::{CompileError, ErrorKind, SourceLine, Toolchain, syntax};

/// Describes the standard that follows the default one.
pub(crate) struct NewerStandard {
    pub name: &'static str,
    pub flag: &'static str,
    /// Code needs this standard if an error, or the line that it quotes, has one of these.
    pub signs: &'static [&'static str],
    /// Like `signs`, but an ordinary mistake can produce these too. So they cause a retry with this
    /// standard, but are never reported as proof that the code needs it.
    pub hints: &'static [&'static str],
    /// These releases of GCC and Clang are the first that support all of `signs`.
    pub first_gcc: u32,
    pub first_clang: u32,
}

pub(crate) const C23: NewerStandard = NewerStandard {
    name: "C23",
    flag: "-std=gnu2x",
    signs: &[
        "nullptr",
        "constexpr",
        "typeof_unqual",
        "<stdbit.h>",
        "<stdckdint.h>",
        "unknown type name 'bool'",
        "undeclared identifier 'bool'",
        "'true' undeclared",
        "'false' undeclared",
        "undeclared identifier 'true'",
        "undeclared identifier 'false'",
    ],
    hints: &["C23", "C2X", "C2x"],
    first_gcc: 14,
    first_clang: 18,
};

/// Every file that has a uthash table uses this type.
pub(crate) const UTHASH_TYPE: &str = "UT_hash_handle";
pub(crate) const UTHASH_HEADER: &str = "uthash.h";

impl NewerStandard {
    pub(crate) fn is_wanted_by(&self, error: &CompileError) -> bool {
        first_error_has(error, self.signs) || first_error_has(error, self.hints)
    }

    /// Explains an error that this compiler gives even under this standard.
    pub(crate) fn unsupported(&self, error: CompileError, toolchain: &Toolchain) -> CompileError {
        let Some(kind) = self.needs_later_than(toolchain) else { return error };
        let obstacle = format!("which {} does not fully support", toolchain.version);
        if !first_error_has(&error, self.signs) {
            return self.explain(error, &obstacle);
        }
        self.explain(error, &obstacle).of_kind(kind)
    }

    /// Returns `None` if this compiler supports the standard.
    pub(crate) fn needs_later_than(&self, toolchain: &Toolchain) -> Option<ErrorKind> {
        let (name, first) =
            if is_clang(toolchain) { ("Clang", self.first_clang) } else { ("GCC", self.first_gcc) };
        (toolchain.release().0 < first).then(|| ErrorKind::needs_newer(format!("{name} {first}")))
    }

    /// Adds to an error that the code looks like this standard. `obstacle` says why the standard
    /// could not be used.
    pub(crate) fn explain(&self, error: CompileError, obstacle: &str) -> CompileError {
        let message = format!("{} (this looks like {}, {obstacle})", error.message, self.name);
        CompileError { message, ..error }
    }
}

fn first_error_has(error: &CompileError, signs: &[&str]) -> bool {
    let from_first = error.output.lines().skip_while(|line| !line.contains("error: "));
    let mut first =
        from_first.enumerate().take_while(|(n, line)| *n == 0 || !line.contains("error: "));
    first.any(|(_, line)| signs.iter().any(|sign| line.contains(sign)))
}

/// Returns the flag with which the exercise chooses a standard, if it does.
pub(crate) fn fixed_by(flags: &[String]) -> Option<&String> {
    flags.iter().rfind(|flag| flag.starts_with("-std=") || *flag == "-ansi")
}

/// Finds the first `auto x = ...` in C. It infers the type in C23, and silently means `int` before
/// that.
pub(crate) fn inferring_auto(sources: &Sources) -> Option<SourceLine> {
    let mut files = sources.all().filter(|file| file.text.contains("auto"));
    files.find_map(|file| {
        let parsed = syntax::grammars::C.parse(&file.text)?;
        let keyword = parsed.nodes().find(|node| {
            if node.child_count() > 0 || syntax::text_of(*node, &file.text) != "auto" {
                return false;
            }
            let after = file.text[node.end_byte()..].trim_start();
            let after_name = after.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            after_name.trim_start().starts_with('=')
        })?;
        Some(SourceLine::of(file, keyword.start_position().row + 1))
    })
}

/// See `Clues::written_for_newer`.
pub(crate) fn written_for_c23(
    sources: &Sources,
    toolchain: &Toolchain,
    flags: &[String],
) -> Option<CompileError> {
    if fixed_by(flags).is_some_and(|flag| !flag.ends_with("2x") && !flag.ends_with("23")) {
        return None;
    }
    let kind = C23.needs_later_than(toolchain)?;
    let message = "`auto` infers a type in C23, but an older compiler takes it for `int`";
    Some(CompileError::new(message, "").at(inferring_auto(sources)?).of_kind(kind))
}

/// Rewords an error that was caused by a missing uthash library. Online editors include uthash
/// implicitly, so the error may be only an unknown type. It counts as a missing import only in a
/// function exercise, since in a whole program the student may just have forgotten the `#include`.
pub(crate) fn name_missing_library(error: CompileError, is_function: bool) -> CompileError {
    let kind = ErrorKind::missing_import(UTHASH_HEADER);
    if error.kind != kind && !error.message.contains(&format!("'{UTHASH_TYPE}")) {
        return error;
    }
    let message = format!("this needs the uthash library, and {UTHASH_HEADER} was not found");
    let get = by_system(
        "Install it (`apt install uthash-dev`), or",
        "Install it (`brew install uthash`), or",
        "Download it, and",
    );
    let output = format!(
        "{get} put {UTHASH_HEADER} beside your file. A whole program must also include it.\n{}",
        error.output
    );
    let error = error.reworded(message, output);
    if is_function { error.of_kind(kind) } else { error }
}

//! Turns on the checks that the C++ library has for an index outside a container.
//!
//! Without them such a program often prints the right answer by luck, and gets full marks for code
//! that a current `g++` stops when it is built with no flags at all.

use std::fs;

use anyhow::{Context, Result};
use harness_base::cache::Key;

use super::Dialect;
use super::inspect::is_clang;
use crate::BuildContext;

/// An exercise turns the bounds checks off, in both libstdc++ and libc++, by listing this flag.
pub const UNCHECKED: &str = "-U_GLIBCXX_ASSERTIONS";
const IN_LIBSTDCXX: &str = "-D_GLIBCXX_ASSERTIONS";
/// If one of an exercise's flags starts like this, the exercise has chosen libc++'s checks itself.
const CHOICES_IN_LIBCXX: [&str; 3] =
    ["-D_LIBCPP_HARDENING_MODE", "-D_LIBCPP_ENABLE_ASSERTIONS", "-D_LIBCPP_DEBUG"];
const MACROS: &str = "macros";

/// Returns the flag that turns the checks on, if one is needed. `chosen` are the exercise's flags.
pub(crate) fn flags(
    dialect: &Dialect,
    context: &BuildContext,
    chosen: &[String],
) -> Result<Option<&'static str>> {
    let is_decided = |flag: &String| {
        flag == UNCHECKED || CHOICES_IN_LIBCXX.iter().any(|start| flag.starts_with(start))
    };
    if dialect.name != "c++" || chosen.iter().any(is_decided) {
        return Ok(None);
    }
    // Each range of libc++ releases has its own macro for the checks, and ignores or rejects the
    // others.
    Ok(Some(match libcxx_release(context, chosen)? {
        None => IN_LIBSTDCXX,
        Some(..=14) => "-D_LIBCPP_DEBUG=0",
        Some(15..=17) => "-D_LIBCPP_ENABLE_ASSERTIONS=1",
        Some(18..) => "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    }))
}

/// Returns the major version of libc++, if that is the library that the compiler uses with these
/// flags.
fn libcxx_release(context: &BuildContext, chosen: &[String]) -> Result<Option<u32>> {
    let choice = chosen.iter().rfind(|flag| flag.starts_with("-stdlib"));
    if choice.is_none() && !is_clang(context.toolchain) {
        return Ok(None);
    }
    let probe = context.shared(Key::new("library macros").with_all(choice), |context| {
        context.write("probe.cpp", "#include <cstddef>\n")?;
        let command = context.toolchain.command().args(choice);
        // If this fails, so does the build itself, whose message says more.
        if context.attempt(command.args(["-E", "-dM", "-o", MACROS, "probe.cpp"]))?.is_err() {
            fs::write(context.folder.join(MACROS), "").context("cannot write to the cache")?;
        }
        Ok(())
    })?;
    let macros = fs::read_to_string(probe.folder.join(MACROS)).context("cannot read the cache")?;
    let version = macros.lines().find_map(|line| line.strip_prefix("#define _LIBCPP_VERSION "));
    let Some(version) = version.and_then(|version| version.trim().parse::<u32>().ok()) else {
        return Ok(None);
    };
    // `_LIBCPP_VERSION` gained a digit in release 16: release 15 is 15000, and release 16 is
    // 160000.
    Ok(Some(if version < 100_000 { version / 1000 } else { version / 10_000 }))
}

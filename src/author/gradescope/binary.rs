//! Checks that a file would run as `harness` on any x86-64 Linux. The file is read and never run,
//! so that an autograder can be packed on another kind of machine.

use std::path::Path;

use anyhow::{Context, Result, bail};
use harness_base::text::{self, MIB};

const MAX_BYTES: u64 = 512 * MIB;
/// These bytes are in every binary that contains this module, and so identify it as `harness`.
/// Raise the version when `run_autograder` needs a newer binary.
const MARK: &[u8] = b"<harness autograder, version 2>";

/// The start of a 64-bit, little-endian ELF file.
const ELF_64: &[u8] = b"\x7fELF\x02\x01";
const X86_64: usize = 62;
/// The kind of ELF segment that names a dynamic loader. A static binary has none.
const INTERPRETER: usize = 3;

/// Reads and checks the `chosen` file, or the running binary if none was chosen.
pub fn read(chosen: Option<&Path>) -> Result<Vec<u8>> {
    let own = || std::env::current_exe().context("cannot find the running binary; give --binary");
    let path = chosen.map_or_else(own, |path| Ok(path.to_owned()))?;
    let bytes = text::read_bytes(&path, MAX_BYTES)?;
    if let Some(flaw) = flaw(&bytes) {
        bail!(
            "{} would not run on Gradescope: it {flaw}. Give --binary a statically linked harness for x86-64 Linux, which `scripts/build-wheels linux-x86_64` makes from the source",
            path.display()
        );
    }
    Ok(bytes)
}

fn flaw(bytes: &[u8]) -> Option<&'static str> {
    if !bytes.starts_with(&ELF_64[..4]) {
        return Some("is not a Linux executable");
    }
    if !bytes.starts_with(ELF_64) || number(bytes, 0x12, 2).is_some_and(|cpu| cpu != X86_64) {
        return Some("is for another processor");
    }
    // Without `black_box`, the compiler could turn the comparison into inline constants, and the
    // bytes of `MARK` would then not appear in the binary.
    let mark = std::hint::black_box(MARK);
    match segment_kinds(bytes) {
        None => Some("is cut short or damaged"),
        Some(kinds) if kinds.contains(&INTERPRETER) => Some("is dynamically linked"),
        Some(_) if !bytes.windows(mark.len()).any(|part| part[0] == mark[0] && part == mark) => {
            Some("is not harness, or is another version of it")
        }
        Some(_) => None,
    }
}

/// Returns the kind of each ELF segment, or `None` if a segment reaches past the end of the file.
fn segment_kinds(bytes: &[u8]) -> Option<Vec<usize>> {
    let table = bytes.get(number(bytes, 0x20, 8)?..)?;
    let (entry_size, count) = (number(bytes, 0x36, 2)?, number(bytes, 0x38, 2)?);
    let kind = |index: usize| {
        let entry = table.get(index * entry_size..)?;
        let end = number(entry, 0x08, 8)?.checked_add(number(entry, 0x20, 8)?)?;
        if end > bytes.len() {
            return None;
        }
        number(entry, 0, 4)
    };
    (0..count).map(kind).collect()
}

/// Reads a little-endian number of `size` bytes.
fn number(bytes: &[u8], offset: usize, size: usize) -> Option<usize> {
    let field = bytes.get(offset..offset + size)?;
    Some(field.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

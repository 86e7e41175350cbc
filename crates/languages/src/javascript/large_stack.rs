//! Gives Node a large stack on Windows.
//!
//! On Windows, the main thread's stack size is set in the header of node.exe, and is far below an
//! exercise's limit. A worker thread could have a larger stack, but its `process.stdin` behaves
//! differently. So runs use a copy of node.exe with a patched header.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use harness_base::cache::Key;
use harness_base::text::MIB;
use harness_sandbox::{Command, Ending};

use crate::{BuildContext, Built};

const COPY: &str = "node.exe";
/// The stack size of the patched copy. It can be this large because untouched pages use no memory,
/// and `--stack-size` still enforces the exercise's limit.
const COPY_STACK: u64 = 1024 * MIB;
/// The smallest stack size that any release of node.exe has.
const ORIGINAL_STACK: u64 = MIB;

/// Makes the patched copy of node.exe, and returns the id of its shared product. The product is
/// empty if Windows refuses to start the copy, which can happen because patching invalidates its
/// code signature.
pub(crate) fn prepare(context: &BuildContext) -> Result<String> {
    let shared = context.shared(Key::new("node with a large stack"), |context| {
        let original = context.toolchain.command().program;
        let mut bytes =
            fs::read(&original).with_context(|| format!("cannot read {}", original.display()))?;
        if set_stack(&mut bytes, COPY_STACK).is_none() {
            return Ok(());
        }
        context.write(COPY, bytes)?;
        let copy = context.folder.join(COPY);
        let tried = context.run(Command::new(&copy).arg("--version"));
        if !tried.is_ok_and(|run| run.ending == Ending::Exited(0)) {
            let _ = fs::remove_file(copy);
        }
        Ok(())
    })?;
    Ok(shared.id)
}

/// The Node to start, and the bytes of stack that it has.
pub(crate) fn program(built: &Built) -> (PathBuf, u64) {
    match built.shared.iter().map(|folder| folder.join(COPY)).find(|copy| copy.is_file()) {
        Some(copy) => (copy, COPY_STACK),
        None => (built.toolchain.command().program, ORIGINAL_STACK),
    }
}

/// Sets `SizeOfStackReserve` in a 64-bit Windows executable. Returns `None` for any other file.
fn set_stack(executable: &mut [u8], bytes: u64) -> Option<()> {
    const HEADER_POINTER: usize = 0x3c;
    const OPTIONAL_HEADER: usize = 24;
    const STACK_RESERVE: usize = OPTIONAL_HEADER + 72;
    const IS_64_BIT: &[u8] = b"\x0b\x02";

    let start = u32::from_le_bytes(*executable.get(HEADER_POINTER..)?.first_chunk()?);
    let header = executable.get_mut(start as usize..)?;
    if !header.starts_with(b"PE\0\0") || !header.get(OPTIONAL_HEADER..)?.starts_with(IS_64_BIT) {
        return None;
    }
    *header.get_mut(STACK_RESERVE..)?.first_chunk_mut()? = bytes.to_le_bytes();
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_64_bit_header_is_changed() {
        let mut executable = vec![0; 0x100];
        executable[0x3c] = 0x80;
        executable[0x80..0x82].copy_from_slice(b"PE");
        assert_eq!(set_stack(&mut executable, 0x0102), None);
        executable[0x98..0x9a].copy_from_slice(b"\x0b\x02");
        assert_eq!(set_stack(&mut executable[..0xe4], 0x0102), None);
        assert_eq!(set_stack(&mut executable, 0x0102), Some(()));
        assert_eq!(executable[0xe0..0xe8], [2, 1, 0, 0, 0, 0, 0, 0]);
    }
}

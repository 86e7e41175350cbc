//! A frame is a 4-byte big-endian length, and then that many bytes.

use std::io::{self, Write};

pub fn write_frame(sink: &mut impl Write, frame: &[u8]) -> io::Result<()> {
    let length = u32::try_from(frame.len()).map_err(io::Error::other)?;
    sink.write_all(&length.to_be_bytes())?;
    sink.write_all(frame)
}

/// Returns the frame at the start of `bytes`, if all of it has arrived.
pub fn first_frame(bytes: &[u8]) -> Option<&[u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.get(..u32::from_be_bytes(*length) as usize)
}

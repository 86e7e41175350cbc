//! No debugger is started on Windows. `Stage::new` refuses before any of these is reached.

use std::convert::Infallible;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

pub fn survive_interrupts() -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn connect(_: &mut Command, _: &Path, _: u64) -> Result<()> {
    Err(io::Error::from(ErrorKind::Unsupported).into())
}

pub fn replace_process(_: &mut Command, _: &OsStr) -> Result<Infallible> {
    Err(io::Error::from(ErrorKind::Unsupported).into())
}

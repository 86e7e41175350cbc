//! Writes and copies a project's files. The folders may hold whatever a student's code has left, so
//! nothing here follows a link.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use harness_base::path::SlashPath;
use harness_base::platform;
use walkdir::WalkDir;

use crate::exercise::Data;
use crate::exercise::project::is_runnable;

/// Writes files below `top`, in place of anything that is in their way. All get the same `time`,
/// so that a build tool does not take one for newer than another.
pub fn write<'a>(
    top: &Path,
    files: impl IntoIterator<Item = (&'a String, &'a Data)>,
    time: SystemTime,
) -> Result<()> {
    for (name, data) in files {
        write_one(top, name, &data.bytes()?, time)
            .with_context(|| format!("cannot put {name} in the project's folder"))?;
    }
    Ok(())
}

fn write_one(top: &Path, name: &str, bytes: &[u8], time: SystemTime) -> io::Result<()> {
    let mut path = top.to_owned();
    for part in SlashPath::new(name).folder().parts() {
        path.push(part);
        if !path.symlink_metadata().is_ok_and(|about| about.is_dir()) {
            clear(&path)?;
            fs::create_dir(&path)?;
        }
    }
    path.push(SlashPath::new(name).file_name());
    clear(&path)?;
    let mut file = File::create_new(&path)?;
    file.write_all(bytes)?;
    file.set_modified(time)?;
    if is_runnable(name, bytes) {
        platform::make_executable(&path)?;
    }
    Ok(())
}

/// Removes whatever is at this path.
fn clear(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(about) if about.is_dir() => platform::remove_dir_all(path),
        Ok(_) => platform::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Copies the contents of `from` into the empty folder `to`. Files keep their times, so that a build
/// tool does not build them again. Links stay links, and pipes are left out.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let copy_all = || -> Result<()> {
        for item in WalkDir::new(from).follow_root_links(false).min_depth(1) {
            let item = item?;
            let (kind, target) = (item.file_type(), to.join(item.path().strip_prefix(from)?));
            if kind.is_dir() {
                fs::create_dir(target)?;
            } else if kind.is_symlink() {
                platform::symlink(fs::read_link(item.path())?, target)?;
            } else if kind.is_file() {
                copy_file(item.path(), &target)?;
            }
        }
        Ok(())
    };
    copy_all().with_context(|| format!("cannot copy the project to {}", to.display()))
}

fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = match File::open(from) {
        // A command has made its own file unreadable, so the next could not have used it either.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Ok(()),
        opened => opened?,
    };
    let about = source.metadata()?;
    let mut copy = File::create_new(to)?;
    io::copy(&mut source, &mut copy)?;
    copy.set_modified(about.modified()?)?;
    if platform::is_marked_executable(&about) {
        platform::make_executable(to)?;
    }
    Ok(())
}

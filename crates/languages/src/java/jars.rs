//! Stores jars once in shared products, and lists them for class paths.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::cache::Key;
use harness_base::path::SlashPath;

use crate::build_context::Shared;
use crate::{BuildContext, Job};

/// Jars in this folder of a shared product come before the student's classes on the class path, so
/// a student's class cannot replace one of theirs.
pub(crate) const FIRST: &str = "first";
/// Jars in this folder come after the student's classes on the class path. A course's library may
/// contain its own solution, which must not replace the student's.
pub(crate) const LAST: &str = "last";

pub(crate) struct Jar {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Jar {
    /// Lists the jars among the course's assets.
    pub(crate) fn all(job: &Job) -> Result<Vec<Self>> {
        let jars = job.assets.iter().filter(|(name, _)| SlashPath::new(name).extension() == "jar");
        jars.map(|(name, bytes)| {
            let jar =
                Self { name: SlashPath::new(name).file_name().to_owned(), bytes: bytes.to_vec() };
            let is_sound = zip::ZipArchive::new(Cursor::new(&jar.bytes)).is_ok();
            ensure!(is_sound, "the exercise's {name} is damaged, or is no jar; copy it again");
            Ok(jar)
        })
        .collect()
    }

    /// Tells whether the jar has a class, which is given as a path such as `org/junit/Test`.
    pub(crate) fn has(&self, class: &str) -> bool {
        let archive = zip::ZipArchive::new(Cursor::new(&self.bytes));
        archive.is_ok_and(|archive| archive.index_for_name(&format!("{class}.class")).is_some())
    }
}

pub(crate) fn library(context: &BuildContext, jars: &[Jar]) -> Result<Option<Shared>> {
    let key = Key::new("jars").with_all(jars.iter().map(|jar| &jar.bytes));
    let make = || context.shared(key, |context| Ok(write(context, LAST, jars)?));
    (!jars.is_empty()).then(make).transpose()
}

/// Writes the jars as `0000.jar`, `0001.jar` and so on. That keeps their order, and avoids
/// characters that are special in a class path.
pub(crate) fn write(context: &BuildContext, folder: &str, jars: &[Jar]) -> Result<()> {
    let mut numbered = jars.iter().enumerate();
    numbered
        .try_for_each(|(index, jar)| context.write(&format!("{folder}/{index:04}.jar"), &jar.bytes))
}

/// Writes the jar `name`, with the classes of a package that was compiled in the build's folder.
pub(crate) fn pack(context: &BuildContext, package: &str, name: &str) -> Result<()> {
    let mut jar = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for class in fs::read_dir(context.folder.join(package))? {
        let class = class?;
        let inner_name = format!("{package}/{}", class.file_name().display());
        jar.start_file(inner_name, zip::write::SimpleFileOptions::default())?;
        jar.write_all(&fs::read(class.path())?)?;
    }
    context.write(name, jar.finish()?.into_inner())
}

/// Lists the jars in this folder of any of the products.
pub(crate) fn within(products: &[&Path], folder: &str) -> Vec<PathBuf> {
    let listed = products.iter().flat_map(|product| fs::read_dir(product.join(folder)));
    let mut jars: Vec<_> = listed.flatten().flatten().map(|entry| entry.path()).collect();
    jars.sort();
    jars
}

//! Making a program of a pytest or unittest file: `adapter.py` is its main file.

use std::path::Path;

use anyhow::Result;

use crate::language::{BuildContext, Framework, Job, Tests, script};
use crate::source::{SourceFile, Sources, base_name};

pub const ADAPTER: &str = "harness-adapter.py";

/// The files of that program.
pub fn sources(context: &BuildContext, job: &Job, tests: &Tests) -> Result<Sources> {
    if tests.framework == Framework::Pytest {
        let installed = context.toolchain.facts.get("packages").map_or("", String::as_str);
        let is_there = installed.split(':').any(|folder| Path::new(folder).join("pytest").is_dir())
            || job.assets.iter().any(|(name, _)| base_name(name).starts_with("pytest-"))
            || tests.course_files.iter().any(|name| name.ends_with("pytest/__init__.py"));
        if !is_there {
            return Err(tests.framework.missing());
        }
        context.write("no.ini", "")?;
    }
    let folder = script::folder_of(&job.sources.main.name);
    let beside = |name: &str, text: &str| SourceFile {
        name: format!("{folder}{name}"),
        text: text.to_owned(),
    };
    let claimed = tests.claimed.iter().map(|file| beside(&file.name, &file.text));
    Ok(Sources {
        main: beside(ADAPTER, include_str!("driver/adapter.py")),
        others: job.sources.all().cloned().chain(claimed).collect(),
    })
}

/// What the adapter reads from the build's file `tests`.
pub fn description(job: &Job, tests: &Tests) -> String {
    format!("{}\n{}", tests.framework.about().name, base_name(&job.sources.main.name))
}

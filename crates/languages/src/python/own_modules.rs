//! Compiles `runner.py`, and the modules that it loads, once for each Python installation. That
//! takes longer than compiling a submission.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use harness_base::cache::Key;

use super::interpreter::interpreter;
use super::notebook;
use crate::system::IS_WINDOWS;
use crate::{BuildContext, Job};

pub(super) const CHECK_SYNTAX: &str = include_str!("driver/check_syntax.py");
const COMPILE_OWN: &str = include_str!("driver/compile_own.py");
const RUNNER: &str = include_str!("driver/runner.py");

/// A module's name and its source.
type Module = (&'static str, &'static str);

const FOR_SYSTEM: Module = if IS_WINDOWS {
    ("windows", include_str!("driver/windows.py"))
} else {
    ("host", include_str!("driver/host.py"))
};
const DRIVER: [Module; 4] = [
    ("nodes", include_str!("driver/nodes.py")),
    ("wire", include_str!("driver/wire.py")),
    ("entries", include_str!("driver/entries.py")),
    ("driver", include_str!("driver/driver.py")),
];

/// Holds the modules that one build's runs may load.
pub(super) struct OwnModules(Vec<Module>);

impl OwnModules {
    pub(super) fn for_job(job: &Job) -> Self {
        let mut modules = vec![FOR_SYSTEM];
        if job.api.is_some() {
            modules.extend(DRIVER);
        }
        if notebook::is_among_sources(job) {
            modules.push(("notebook", notebook::MODULE));
        }
        Self(modules)
    }

    /// Returns the folder of their bytecode.
    pub(super) fn compiled(&self, context: &BuildContext) -> Result<PathBuf> {
        let tools =
            [("runner", RUNNER), ("compile_own", COMPILE_OWN), ("check_syntax", CHECK_SYNTAX)];
        let sources = || tools.iter().chain(&self.0);
        let key = Key::new("python modules").with_all(sources().map(|(_, source)| source));
        let shared = context.shared(key, |context| {
            sources()
                .try_for_each(|(name, source)| context.write(&format!("{name}.py"), source))?;
            let command = interpreter(context.toolchain).arg("compile_own.py");
            let compiled = context.attempt(command.args(self.0.iter().map(|(name, _)| name)))?;
            compiled.map_err(|said| anyhow!("Python does not work: {said}").into())
        })?;
        Ok(shared.folder)
    }

    pub(super) fn copy_into_build(&self, context: &BuildContext) -> Result<()> {
        let folder = self.compiled(context)?;
        let names = self.0.iter().map(|(name, _)| format!("{name}.code"));
        for name in names.chain(["runner.pyc".to_owned()]) {
            let bytecode = fs::read(folder.join(&name)).context("cannot read the cache")?;
            context.write(&name, bytecode)?;
        }
        Ok(())
    }
}

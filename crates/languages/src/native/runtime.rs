//! Compiles our own code that is linked with the student's.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use harness_base::cache::Key;
use harness_base::text;

use crate::system::IS_WINDOWS;
use crate::{BuildContext, Job};

pub(crate) const WIRE_HEADER: &str = include_str!("driver/wire.h");

pub(crate) struct Runtime {
    /// The compiler takes this name after `-x`.
    language: &'static str,
    code: &'static str,
}

impl Runtime {
    const GUARD: Self = Self {
        language: "c",
        code: concat!(include_str!("driver/guard.c"), include_str!("driver/missing_return.c")),
    };
    const WINDOWS_GUARD: Self = Self {
        language: "c",
        code: concat!(include_str!("driver/windows.c"), include_str!("driver/missing_return.c")),
    };
    const INTERRUPT: Self = Self { language: "c", code: include_str!("driver/interrupt.c") };
    const LOST_BLOCKS: Self = Self {
        language: "c",
        code: concat!("#define GLOBALS_MUST_BE_FREED 0\n", include_str!("driver/leaks.c")),
    };
    const UNFREED_BLOCKS: Self = Self {
        language: "c",
        code: concat!("#define GLOBALS_MUST_BE_FREED 1\n", include_str!("driver/leaks.c")),
    };
    pub(crate) const VOID_MAIN: Self =
        Self { language: "c", code: include_str!("driver/void_main.c") };
    pub(crate) const EXCEPTIONS: Self =
        Self { language: "c++", code: include_str!("driver/exceptions.cpp") };
    pub(crate) const DRIVER: Self = Self {
        language: "c",
        code: concat!(
            include_str!("driver/request.c"),
            include_str!("driver/reply.c"),
            include_str!("driver/nodes.c"),
            include_str!("driver/arrays.c"),
            include_str!("driver/serve.c"),
        ),
    };

    /// Returns the code that every program is linked with, to report where it stopped.
    pub(crate) fn listener(job: &Job) -> Self {
        if IS_WINDOWS {
            return Self::WINDOWS_GUARD;
        }
        if job.instrumented { Self::INTERRUPT } else { Self::GUARD }
    }

    pub(crate) fn leak_search(job: &Job) -> Self {
        if job.instrumented { Self::UNFREED_BLOCKS } else { Self::LOST_BLOCKS }
    }

    /// Returns the object, which is compiled once for all builds. `flags` are the exercise's.
    pub(crate) fn object(&self, context: &BuildContext, flags: &[String]) -> Result<PathBuf> {
        let Self { language, code } = *self;
        let is_binding = |flag: &&String| flag.starts_with("-m") || flag.starts_with("-stdlib");
        let machine = || flags.iter().filter(is_binding);
        let key = Key::new("native runtime").with(code).with(WIRE_HEADER).with_all(machine());
        let shared = context.shared(key, |context| {
            context.write("wire.h", WIRE_HEADER)?;
            context.write("runtime.c", code)?;
            let command = context.toolchain.command().args(machine());
            let command = command.args(["-w", "-Og", "-fno-builtin"]);
            // Windows code is always relocatable, and some releases of Clang reject `-fPIC` there.
            let command = if IS_WINDOWS { command } else { command.arg("-fPIC") };
            let command = command.args(["-c", "-x", language, "runtime.c"]);
            context.attempt(command)?.map_err(|said| {
                anyhow!("the compiler does not work: {}", text::first_lines(&said, 5)).into()
            })
        })?;
        Ok(shared.folder.join("runtime.o"))
    }
}

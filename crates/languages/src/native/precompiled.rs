//! Precompiles standard headers. A precompiled header is used only if the file starts by including
//! the same headers anyway. The order of standard headers does not matter, so using one never
//! changes whether a program compiles.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;

use anyhow::Result;
use harness_base::cache::Key;
use harness_base::text::MIB;
use harness_sandbox::Command;

use super::Dialect;
use super::inspect::is_clang;
use crate::BuildContext;
use crate::speed_up::Steps;

const HEADER: &str = "standard.h";
const PRECOMPILED: &str = "standard.h.gch";
/// The smallest cache size at which headers are precompiled. The largest precompiled header takes
/// 120 MiB, and a smaller cache would evict it before its next use.
pub(crate) const LEAST_CACHE: u64 = 400 * MIB;

pub(crate) struct Precompiled<'a> {
    dialect: &'a Dialect,
    context: &'a BuildContext<'a>,
    /// This command has the submission's flags, which a precompiled header must share.
    command: Command,
    /// The flags already returned for each set of headers. A build that compiles twice must count
    /// as only one use of a speed-up.
    known: RefCell<HashMap<Vec<&'static str>, Vec<OsString>>>,
}

impl<'a> Precompiled<'a> {
    pub(crate) fn new(dialect: &'a Dialect, context: &'a BuildContext, command: Command) -> Self {
        Self { dialect, context, command, known: RefCell::default() }
    }

    /// Returns flags that speed up a file which starts with these headers. Often there are none.
    pub(crate) fn flags_for(&self, headers: &[&str]) -> Vec<OsString> {
        let slow = (self.dialect.slow_headers)(headers);
        if slow.is_empty() || self.context.cache.bound() < LEAST_CACHE {
            return Vec::new();
        }
        let mut known = self.known.borrow_mut();
        known.entry(slow).or_insert_with_key(|slow| self.prepare(slow).unwrap_or_default()).clone()
    }

    /// Returns flags that offer `Dialect::spare_headers`.
    pub(crate) fn spare_headers(&self) -> Result<Vec<OsString>> {
        let headers = self.dialect.spare_headers;
        if headers.is_empty() {
            return Ok(Vec::new());
        }
        let key = Key::new("spare headers").with_all(headers.iter().flat_map(|(a, b)| [a, b]));
        let shared = self.context.shared(key, |context| {
            Ok(headers.iter().try_for_each(|(name, code)| context.write(name, code))?)
        })?;
        Ok(vec!["-idirafter".into(), shared.folder.into()])
    }

    /// Returns the flags that use a precompiled header, or none if it is not ready.
    fn prepare(&self, headers: &[&str]) -> Result<Vec<OsString>> {
        let code: String = headers.iter().map(|name| format!("#include <{name}>\n")).collect();
        let clang = is_clang(self.context.toolchain);
        // Clang needs the source header to stay at the path it was precompiled from, and GCC needs
        // a copy beside the `.gch` file.
        let write_plain = |context: &BuildContext| Ok(context.write(HEADER, &code)?);
        let plain = self.context.shared(Key::new("standard headers").with(&code), write_plain)?;
        let mut command = self.command.clone().args(self.spare_headers()?);
        if clang {
            command =
                command.args(["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"]);
        }
        let language = format!("{}-header", self.dialect.name);
        command = command.args(["-c", "-o", PRECOMPILED, "-x", &language]);
        command = command.arg(plain.folder.join(HEADER));

        let flags = command.args.iter().map(|flag| flag.as_encoded_bytes());
        let key = Key::new("precompiled headers").with_all(flags);
        let steps = || Steps { files: vec![(HEADER.into(), code.into())], commands: vec![command] };
        let Some(product) = self.context.speed_up(key, steps) else { return Ok(Vec::new()) };
        let (flag, file) = if clang { ("-include-pch", PRECOMPILED) } else { ("-include", HEADER) };
        Ok(vec![flag.into(), product.folder.join(file).into()])
    }
}

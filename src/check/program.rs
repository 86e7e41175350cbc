//! Checker programs, in the Kattis protocol or testlib's.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::difference::{Checked, Difference};
use crate::compile::Build;
use crate::excerpt::Excerpt;
use crate::exercise::{Answer, Input, Protocol};
use crate::run::{self, Runner};
use crate::sandbox::{Cancel, Ending, Feed, Measurements, Sandbox};
use crate::text;

const MAX_MESSAGE_BYTES: u64 = 64 * 1024;

pub struct Call<'a> {
    pub sandbox: &'a Sandbox,
    pub build: &'a Build,
    pub protocol: Protocol,
    pub args: &'a [String],
}

impl Call<'_> {
    pub fn ask(&self, input: &Input, expected: &Answer, got: &Answer) -> Result<Checked> {
        self.ask_by(input, expected, got, |runner, stdin| {
            runner.measure(Feed::Stdin(stdin), &Cancel::default())
        })
    }

    /// `run` is given the checker, ready with its files, and what it is to read.
    pub fn ask_by(
        &self,
        input: &Input,
        expected: &Answer,
        got: &Answer,
        run: impl FnOnce(&Runner, &[u8]) -> Result<Measurements>,
    ) -> Result<Checked> {
        let folder = tempfile::TempDir::with_prefix("harness-check-")
            .context("cannot make a folder for the checker")?;
        let file = |name: &str, content: &[u8]| -> Result<OsString> {
            let path = folder.path().join(name);
            fs::write(&path, content)
                .with_context(|| format!("cannot write {}", path.display()))?;
            Ok(path.into())
        };
        let (input, answer, output) =
            (file("input", &input.bytes()?)?, file("answer", &expected.bytes()?)?, got.bytes()?);
        let feedback = folder.path().join("feedback/");
        fs::create_dir(&feedback)?;
        let (mut args, stdin) = match self.protocol {
            Protocol::Kattis => (vec![input, answer, feedback.clone().into()], &*output),
            Protocol::Testlib => (vec![input, file("output", &output)?, answer], &[][..]),
        };
        args.extend(self.args.iter().map(OsString::from));
        let runner = Runner::tool(
            self.sandbox,
            self.build,
            args,
            Some(folder.path().to_owned()),
            Some(feedback.clone()),
        );
        let ran = run(&runner, stdin)?;

        let said = text::from_output(&ran.stderr);
        let crash = || self.build.crash_in(&ran.stderr);
        let fault = || crash().unwrap_or_else(|| run::tool_fault(&ran));
        let (message, is_format) = match (self.protocol, ran.ending) {
            (Protocol::Kattis, Ending::Exited(42)) | (Protocol::Testlib, Ending::Exited(0)) => {
                return Ok(Ok(Vec::new()));
            }
            (Protocol::Kattis, Ending::Exited(43)) => (
                ["teammessage.txt", "judgemessage.txt"]
                    .iter()
                    .find_map(|name| message_in(&feedback.join(name)))
                    .unwrap_or(said),
                false,
            ),
            // Python, Java and Node exit with 1 and Go with 2 when they crash, as testlib does to refuse.
            (Protocol::Testlib, Ending::Exited(status @ (1 | 2 | 4 | 8))) if crash().is_none() => {
                (said, status != 1)
            }
            (Protocol::Testlib, Ending::Exited(7)) => {
                bail!(
                    "the checker gave points (testlib's exit 7), which are not supported; make it exit with 0 or 1"
                )
            }
            (Protocol::Kattis, _) => {
                bail!("the checker must exit with 42 or 43, but it {}", fault())
            }
            (Protocol::Testlib, _) => {
                bail!("the checker gave no verdict; it {}", fault())
            }
        };
        let got = Excerpt::start_of(text::from_output(&output).lines().next().unwrap_or_default());
        Ok(Err(Box::new(Difference::Refused {
            message: text::first_lines(message.trim(), 10),
            is_format,
            got,
        })))
    }
}

/// Never through a link or from a special file: the checker has read a student's output.
fn message_in(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    let file = fs::File::options()
        .read(true)
        .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
        .open(path)
        .ok()?;
    let mut bytes = Vec::new();
    file.take(MAX_MESSAGE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(text::from_output(&bytes)).filter(|message| !message.trim().is_empty())
}

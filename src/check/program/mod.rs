//! Runs checker programs, which follow the Kattis protocol or testlib's.

mod kattis;
mod question;
mod testlib;

use anyhow::Result;
use harness_base::excerpt::Excerpt;
use harness_base::text;
use harness_sandbox::{Cancel, Feed, Measurements};
pub use question::BuiltChecker;

use self::question::{CheckerReply, Question};
use super::difference::{Difference, Ruling};
use crate::exercise::{Answer, Data, Input, Protocol};
use crate::run::Runner;

impl BuiltChecker<'_> {
    pub fn ask(&self, input: &Input, expected: &Answer, got: &Answer) -> Result<Ruling> {
        let mut ruling = self.ask_by(input, expected, got, measure)?;
        // If the answer would be accepted with LF in place of CRLF, say so. The checker's own
        // message would quote two lines that look the same.
        if let Some(Difference::Refused { message, is_format, .. }) =
            ruling.difference.as_deref_mut()
            && let Some(plain) = without_crlf(&got.bytes()?)
            && let Ok(again) =
                self.ask_by(input, expected, &Answer::Output(Data::new(plain)), measure)
            && again.difference.is_none()
        {
            *message =
                r"the answer is right, but its lines end in \r\n (CRLF); end them in \n".into();
            *is_format = true;
        }
        Ok(ruling)
    }

    /// Writes the checker's files, and reads its reply. `run` must run the checker that it is
    /// given, with the given bytes on stdin.
    pub fn ask_by(
        &self,
        input: &Input,
        expected: &Answer,
        got: &Answer,
        run: impl FnOnce(&Runner, &[u8]) -> Result<Measurements>,
    ) -> Result<Ruling> {
        let (question, output) = (Question::new(self)?, got.bytes()?);
        let arguments: String = input.argv.iter().flat_map(|word| [word, "\n"]).collect();
        question.file("arguments", arguments.as_bytes())?;
        for (name, data) in &input.files {
            question.file(&format!("files/{name}"), &data.bytes()?)?;
        }
        let input = question.file("input", &input.bytes()?)?;
        let answer = question.file("answer", &expected.bytes()?)?;
        let reply = match self.protocol {
            Protocol::Kattis => {
                let checker = question.checker([&input, &answer, &question.feedback], None);
                kattis::reply(&question, &run(&checker, &output)?)?
            }
            Protocol::Testlib => {
                let output = question.file("output", &output)?;
                let checker = |more| question.checker([&input, &output, &answer], more);
                let again = |flag| measure(&checker(Some(flag)).within(&question.feedback), &[]);
                testlib::reply(&question, &run(&checker(None), &[])?, again)?
            }
        };
        Ok(match reply {
            CheckerReply::Accepted(score) => Ruling { score, ..Ruling::default() },
            CheckerReply::Refused { message, is_format } => {
                let first_line = output.split(|&byte| byte == b'\n').next().unwrap_or_default();
                let mut got = Excerpt::start_of(&text::from_output(first_line));
                let more = output.trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count();
                if more > 0 {
                    got.rest += &text::cut_mark(more, "line");
                }
                let message = text::first_lines(message.trim(), 10);
                Difference::Refused { message, is_format, got }.into()
            }
        })
    }
}

fn measure(checker: &Runner, stdin: &[u8]) -> Result<Measurements> {
    checker.measure(Feed::Stdin(stdin), &Cancel::default())
}

/// Returns the output with each CRLF replaced by LF, or `None` if it has no CRLF.
fn without_crlf(output: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::with_capacity(output.len());
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(bare) => plain.extend(bare.iter().chain(b"\n")),
            None => plain.extend(line),
        }
    }
    (plain.len() < output.len()).then_some(plain)
}

//! Shows the sample conversations of an interactive package. In their files, a line starts with `<`
//! if the interactor says it, and with `>` if the submission does.

use std::path::Path;

use anyhow::Result;
use harness_base::text::{self, GuessLog};

use super::entries;
use crate::exercise::Stdin;

const SHOWN_LINES: usize = 40;

/// Returns a Markdown section for each conversation, to be added after the statement.
pub fn markdown(samples: &Path, log: &GuessLog) -> Result<String> {
    let mut files = entries(samples)?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "interaction"));
    let shown = |line: &str| match line.strip_prefix('<') {
        Some(said) => Stdin::as_typed(said),
        None => format!("{}\n", line.strip_prefix('>').unwrap_or(line)),
    };
    let section = |(path, number): (_, usize)| {
        let talk: String = log.read(Path::new(path), text::MIB)?.lines().map(shown).collect();
        let talk = text::first_lines(&talk, SHOWN_LINES);
        Ok(format!(
            "\n\n## Conversation {number}\n\nThe interactor says what ends in ⏎.\n```\n{talk}\n```"
        ))
    };
    files.iter().zip(1..).map(section).collect()
}

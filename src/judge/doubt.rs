//! Finds failures that may be caused by a wrongly guessed encoding or an old toolchain, even though
//! no error message says so. Such a submission gets no score, instead of a low one. A submission
//! that passes is not affected.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use harness_base::source::SourceFile;
use harness_languages::{ErrorKind, Language, Program, syntax};

use super::blame::NO_SCORE;
use super::{Judge, Schedule};
use crate::exercise::{Answer, Trial};
use crate::outcome::{Outcome, Verdict, WhyNotRun};
use crate::submission::{GuessedFile, Submission};

/// Non-ASCII characters, such as curly quotes, that come from pasting code from a word processor. A
/// compiler refuses them in any encoding, so they do not suggest that the file's encoding was
/// guessed wrongly.
const PASTED_MARKS: &str = "\u{a0}‘’“”–—…";

impl Judge<'_> {
    /// Returns `Err`, so that no score is given, if a failure in this outcome may not be the
    /// student's fault.
    pub(super) fn weigh_doubts(
        &self,
        outcome: &Outcome,
        submission: &Submission,
        schedule: &Schedule,
    ) -> Result<()> {
        let Some(program) = submission.program() else { return Ok(()) };
        let judged = outcome.cases.iter().zip(schedule.trials);
        let has_failed = |verdict| ![Verdict::Pass, Verdict::Skipped].contains(&verdict);
        let failed: Vec<&Trial> = judged
            .filter(|(case, trial)| has_failed(case.verdict) && trial.case.rule().is_none())
            .map(|(_, trial)| trial)
            .collect();
        if failed.is_empty() && outcome.refusal.is_none() {
            return Ok(());
        }
        for guess in &submission.guesses {
            if self.could_explain(guess, program, outcome, &failed, schedule.trials)? {
                bail!("{guess}\nThat may be why it fails. {NO_SCORE}");
            }
        }
        // The file that was read in the wrong encoding may be the exercise's rather than the
        // student's. Then the student's output is right, and the expected answer is garbled.
        if !self.exercise.guesses.is_empty() {
            let files = program.sources.all();
            let own = files.flat_map(|file| beyond_ascii(program.language, file, None)).collect();
            if self.may_be_misread(&own, &failed, schedule.trials)? {
                let guesses = self.exercise.guesses.join("\n");
                bail!("{guesses}\nThat may be why it fails. {NO_SCORE}");
            }
        }
        // A newer toolchain would not fix a syntax error, or an error with no line, such as a wrong
        // file name.
        if let Some(WhyNotRun::Compile(error)) = &outcome.refusal
            && (error.kind == ErrorKind::Syntax || error.place.is_none())
        {
            return Ok(());
        }
        let language = program.language;
        let toolchain = self.engine.toolchain(language)?;
        let flags = self.exercise.flags.get(language.id).map_or(&[][..], Vec::as_slice);
        match (language.clues.written_for_newer)(&program.sources, &toolchain, flags) {
            Some(sign) => self.blame(program, None, schedule.cancel).excuse_build(&sign),
            None => Ok(()),
        }
    }

    /// Whether the submission might have passed more cases if the file that `guess` names had been
    /// read in another encoding.
    fn could_explain(
        &self,
        guess: &GuessedFile,
        program: &Program,
        outcome: &Outcome,
        failed: &[&Trial],
        all: &[Trial],
    ) -> Result<bool> {
        let Some(file) = program.sources.all().find(|file| file.name == guess.name) else {
            return Ok(false);
        };
        // NULs suggest UTF-16 without a byte-order mark, which is misread as letters with NULs
        // between them.
        if file.text.contains('\0') {
            return Ok(true);
        }
        if let Some(WhyNotRun::Compile(error)) = &outcome.refusal {
            let place = error.place.as_ref().filter(|place| place.file == file.name);
            let Some(place) = place else { return Ok(false) };
            let guessed = beyond_ascii(program.language, file, Some(place.line));
            return Ok(guessed.iter().any(|c| !PASTED_MARKS.contains(*c)));
        }
        self.may_be_misread(&beyond_ascii(program.language, file, None), failed, all)
    }

    /// Whether a wrong encoding could explain the `failed` cases. `own` holds the non-ASCII
    /// characters of the student's code. Two things must be true: a failed case or the course's
    /// code has a non-ASCII character that the student's code lacks, and the student's code has one
    /// that appears nowhere in the exercise.
    fn may_be_misread(
        &self,
        own: &BTreeSet<char>,
        failed: &[&Trial],
        all: &[Trial],
    ) -> Result<bool> {
        if own.is_empty() {
            return Ok(false);
        }
        let wanted = self.characters_of(failed.iter().copied())?;
        Ok(!wanted.is_subset(own) && !own.is_subset(&self.characters_of(all.iter())?))
    }

    /// Returns the characters beyond ASCII in the course's code, and in these cases.
    fn characters_of<'t>(&self, trials: impl Iterator<Item = &'t Trial>) -> Result<BTreeSet<char>> {
        let mut characters = BTreeSet::new();
        let mut add = |text: &str| characters.extend(text.chars().filter(|c| !c.is_ascii()));
        self.exercise.course.code().for_each(|file| add(&file.text));
        for trial in trials {
            add(&String::from_utf8_lossy(&trial.input.bytes()?));
            trial.input.argv.iter().for_each(|word| add(word));
            for data in trial.input.files.values() {
                add(&String::from_utf8_lossy(&data.bytes()?));
            }
            for expected in &trial.expected {
                if !matches!(expected.answer, Answer::Digested(_)) {
                    add(&String::from_utf8_lossy(&expected.answer.bytes()?));
                }
            }
        }
        characters.remove(&char::REPLACEMENT_CHARACTER);
        Ok(characters)
    }
}

/// Returns the non-ASCII characters in a file's code, leaving out comments. If `line` is given,
/// only that line is searched.
fn beyond_ascii(language: &Language, file: &SourceFile, line: Option<usize>) -> BTreeSet<char> {
    let parsed = language.grammar.parse(&file.text);
    let nodes = parsed.iter().flat_map(syntax::Parsed::nodes);
    let is_comment = |node: &tree_sitter::Node| node.is_extra() && node.kind().ends_with("comment");
    let comments =
        nodes.filter(is_comment).map(|node| syntax::erase(&file.text, node.byte_range()));
    let code = syntax::edited(&file.text, comments);
    let code = match line {
        Some(line) => code.lines().nth(line.saturating_sub(1)).unwrap_or_default(),
        None => &code,
    };
    code.chars().filter(|c| !c.is_ascii()).collect()
}

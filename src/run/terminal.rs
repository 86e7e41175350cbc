//! Splits a program's output into turns, at the lines that were typed to it.

use harness_base::text;
use harness_sandbox::Recording;

use crate::exercise::{Answer, Channel, Data, Stdin};

/// Holds a run's output, cut at each point where the program waited for input.
pub struct Turns<'a> {
    lines: &'a [String],
    stdout: Vec<Segment<'a>>,
    stderr: Vec<Segment<'a>>,
}

/// Holds what was printed between two waits for input.
struct Segment<'a> {
    said: &'a [u8],
    /// The last line, if it had no newline yet when the program began to wait.
    prompt: &'a [u8],
}

impl<'a> Turns<'a> {
    pub fn of(lines: &'a [String], Recording { measured, waits, .. }: &'a Recording) -> Self {
        Self {
            lines,
            stdout: segments(&measured.stdout, waits.iter().map(|wait| wait.stdout)),
            stderr: segments(&measured.stderr, waits.iter().map(|wait| wait.stderr)),
        }
    }

    /// Drops all that was printed after the program first waited for more than the typed lines.
    pub fn until_question(mut self) -> Self {
        self.stdout.truncate(self.lines.len() + 1);
        self.stderr.truncate(self.lines.len() + 1);
        self
    }

    /// Counts the lines that the program read.
    pub fn typed(&self) -> usize {
        self.lines.len().min(self.stdout.len() - 1)
    }

    /// Lists the turns after which the program read another line.
    pub fn completed(&self) -> impl Iterator<Item = (Channel, Answer)> {
        (0..self.typed()).map(|turn| (Channel::Turn(turn), answer_from(&self.stdout[turn..=turn])))
    }

    /// Gives the answers that are complete only when the run has ended.
    pub fn last(&self) -> [(Channel, Answer); 3] {
        let after = answer_from(&self.stdout[self.typed()..]);
        [
            (Channel::Turn(self.typed()), after.clone()),
            (Channel::Stdout, after),
            (Channel::Stderr, answer_from(&self.stderr)),
        ]
    }

    /// Writes each turn as a terminal would show it, starting with the line that was typed. After a
    /// crash, `shows_last_stderr` is false, because the end of stderr holds the runtime's raw
    /// report.
    pub fn screen(&self, shows_last_stderr: bool) -> Vec<String> {
        let mut turns = vec![String::new(); self.typed() + 1];
        for (index, (out, err)) in self.stdout.iter().zip(&self.stderr).enumerate() {
            let turn = &mut turns[index.min(self.typed())];
            *turn += &match index.checked_sub(1).map(|before| self.lines.get(before)) {
                None => String::new(),
                Some(Some(line)) => Stdin::as_typed(line),
                Some(None) => "«end of input»\n".to_owned(),
            };
            let said =
                if shows_last_stderr || index + 1 < self.stderr.len() { err.said } else { &[] };
            *turn += &text::from_output(&[out.said, said, out.prompt, err.prompt].concat());
        }
        turns
    }
}

fn segments(output: &[u8], waits: impl Iterator<Item = usize>) -> Vec<Segment<'_>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for wait in waits {
        // The middle of a long stderr has been cut out, so an offset may lie past its end.
        let printed = &output[start..wait.clamp(start, output.len())];
        let line_start = printed.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let (said, prompt) = printed.split_at(line_start);
        all.push(Segment { said, prompt });
        start += printed.len();
    }
    all.push(Segment { said: &output[start..], prompt: &[] });
    all
}

fn answer_from(segments: &[Segment]) -> Answer {
    Answer::Output(Data::new(
        segments.iter().flat_map(|stretch| stretch.said).copied().collect::<Vec<_>>(),
    ))
}

//! What a program printed around the lines that were typed to it.

use harness_base::text;
use harness_sandbox::Recording;

use crate::exercise::{Answer, Channel, Data, Stdin};

/// A run's output, cut wherever it waited for input.
pub struct Turns<'a> {
    lines: &'a [String],
    stdout: Vec<Stretch<'a>>,
    stderr: Vec<Stretch<'a>>,
}

/// What was printed between two waits.
struct Stretch<'a> {
    said: &'a [u8],
    /// The unfinished line at the wait that ends it.
    prompt: &'a [u8],
}

impl<'a> Turns<'a> {
    pub fn of(lines: &'a [String], Recording { measured, waits, .. }: &'a Recording) -> Self {
        Self {
            lines,
            stdout: stretches(&measured.stdout, waits.iter().map(|wait| wait.stdout)),
            stderr: stretches(&measured.stderr, waits.iter().map(|wait| wait.stderr)),
        }
    }

    /// How many of the lines it asked for.
    pub fn typed(&self) -> usize {
        self.lines.len().min(self.stdout.len() - 1)
    }

    /// The turns that a later line completed.
    pub fn completed(&self) -> impl Iterator<Item = (Channel, Answer)> {
        (0..self.typed()).map(|turn| (Channel::Turn(turn), said_in(&self.stdout[turn..=turn])))
    }

    /// What only the end of the run completes.
    pub fn last(&self) -> [(Channel, Answer); 3] {
        let after = said_in(&self.stdout[self.typed()..]);
        [
            (Channel::Turn(self.typed()), after.clone()),
            (Channel::Stdout, after),
            (Channel::Stderr, said_in(&self.stderr)),
        ]
    }

    /// What a terminal would show of each turn, starting with the line that was typed.
    /// After a crash, the end of stderr is left out: it holds the runtime's raw report.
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

fn stretches(output: &[u8], waits: impl Iterator<Item = usize>) -> Vec<Stretch<'_>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for wait in waits {
        // A long stderr has had its middle cut.
        let printed = &output[start..wait.clamp(start, output.len())];
        let line_start = printed.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let (said, prompt) = printed.split_at(line_start);
        all.push(Stretch { said, prompt });
        start += printed.len();
    }
    all.push(Stretch { said: &output[start..], prompt: &[] });
    all
}

fn said_in(stretches: &[Stretch]) -> Answer {
    Answer::Output(Data::new(
        stretches.iter().flat_map(|stretch| stretch.said).copied().collect::<Vec<_>>(),
    ))
}

//! The lines that two submissions have in common.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::tokens::{Kind, PhraseHash, PhraseToken, STRUCTURE_TOKENS};

/// At most this many occurrences of a repeated phrase are tried.
const MAX_TRIES: usize = 16;

/// Lines of one submission, and the lines of another that are like them.
#[derive(Clone, Debug)]
pub struct Passage {
    pub a: LineSpan,
    pub b: LineSpan,
}

#[derive(Clone, Debug)]
pub struct LineSpan {
    /// The file's index among the submission's files.
    pub file: usize,
    /// The line numbers, which count from 1.
    pub lines: RangeInclusive<usize>,
}

impl LineSpan {
    fn of(token: &PhraseToken) -> Self {
        Self { file: token.file, lines: token.line..=token.line }
    }

    fn runs_into(&self, next: &LineSpan) -> bool {
        self.file == next.file
            && (*self.lines.start()..=self.lines.end() + 1).contains(next.lines.start())
    }

    fn extend(&mut self, next: &LineSpan) {
        self.lines = *self.lines.start()..=*self.lines.end().max(next.lines.end());
    }
}

impl Passage {
    fn of((a, b): (&PhraseToken, &PhraseToken)) -> Self {
        Self { a: LineSpan::of(a), b: LineSpan::of(b) }
    }

    fn extend(&mut self, next: &Passage) {
        self.a.extend(&next.a);
        self.b.extend(&next.b);
    }
}

/// Matches each run of phrases in `a` with the longest equal run in `b`. The passages are in the
/// order of `a`.
pub fn between(
    a: &[PhraseToken],
    b: &[PhraseToken],
    kind: Kind,
    counts: impl Fn(PhraseHash) -> bool,
) -> Vec<Passage> {
    let counted = |token: &PhraseToken| token.phrase(kind).filter(|&phrase| counts(phrase));
    let left: Vec<_> = a.iter().map(counted).collect();
    let mut unmatched: Vec<_> = b.iter().map(counted).collect();
    // Each phrase's positions are listed last first, so that those that are used up can be popped.
    let mut places: HashMap<PhraseHash, Vec<usize>> = HashMap::new();
    for (at, phrase) in unmatched.iter().enumerate().rev() {
        if let Some(phrase) = phrase {
            places.entry(*phrase).or_default().push(at);
        }
    }
    let (mut passages, mut at) = (Vec::new(), 0);
    while at < left.len() {
        let longest = left[at].and_then(|phrase| {
            let places = places.get_mut(&phrase)?;
            while places.pop_if(|place| unmatched[*place].is_none()).is_some() {}
            let length = |place: usize| {
                let pairs = left[at..].iter().zip(&unmatched[place..]);
                pairs.take_while(|(x, y)| x.is_some() && x == y).count()
            };
            let tried = places.iter().rev().take(MAX_TRIES).rev();
            tried.map(|&place| (place, length(place))).max_by_key(|&(_, length)| length)
        });
        let Some((place, length)) = longest else {
            at += 1;
            continue;
        };
        unmatched[place..place + length].fill(None);
        let run = a[at..].iter().zip(&b[place..]);
        match kind {
            Kind::Structure => {
                let run: Vec<_> = run.take(length + STRUCTURE_TOKENS - 1).collect();
                passages.extend(lines_of(&run));
            }
            // Comments that follow each other can be far apart, so each phrase marks only its line.
            Kind::Wording => passages.extend(run.take(length).map(Passage::of)),
        }
        at += length;
    }
    passages.sort_by_key(|passage| (passage.a.file, *passage.a.lines.start()));
    passages.dedup_by(|next, last| {
        let joins = last.a.runs_into(&next.a) && last.b.runs_into(&next.b);
        if joins {
            last.extend(next);
        }
        joins
    });
    passages
}

/// Splits a run of matching tokens into passages. The run is cut wherever it skips a nested
/// definition, since that definition's lines are not part of the match.
fn lines_of(run: &[(&PhraseToken, &PhraseToken)]) -> impl Iterator<Item = Passage> {
    let stretches = run.chunk_by(|x, y| (x.0.stretch, x.1.stretch) == (y.0.stretch, y.1.stretch));
    stretches.map(|stretch| {
        let mut whole = Passage::of(stretch[0]);
        whole.extend(&Passage::of(stretch[stretch.len() - 1]));
        whole
    })
}

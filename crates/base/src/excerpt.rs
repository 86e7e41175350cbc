//! What a failure shows of an answer: the part that lies around a difference, or a drawing.

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::text;

/// The columns that an excerpt may take, and how many of them go to the text before its point.
const WIDTH: usize = 58;
const LEAD_WIDTH: usize = 16;
const MARK_WIDTH: usize = 13;

/// Printable text that fits a line, split at the point of interest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub lead: String,
    pub rest: String,
}

/// A difference that is best seen: two excerpts, one above the other, then words and pictures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// The expected answer, and the one that was got.
    pub contrast: Option<(Excerpt, Excerpt)>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub words: String,
    /// Printable lines that keep their shape.
    pub picture: Vec<String>,
}

impl Section {
    pub fn words(words: impl Into<String>) -> Self {
        Self { words: words.into(), picture: Vec::new() }
    }
}

impl Excerpt {
    /// `offset` is in bytes. What is cut is counted in a mark that cannot be taken for output.
    pub fn around(line: &str, offset: usize) -> Self {
        let (lead, rest) = line.split_at(line.floor_char_boundary(offset));
        let fits = fitting(line.chars(), WIDTH).1 == 0;
        let lead_room = if fits || fitting(lead.chars(), LEAD_WIDTH + MARK_WIDTH).1 == 0 {
            WIDTH
        } else {
            LEAD_WIDTH
        };
        let (mut pieces, cut) = fitting(lead.chars().rev(), lead_room);
        pieces.push(mark(cut));
        let lead: String = pieces.into_iter().rev().collect();

        let room = WIDTH.saturating_sub(lead.width());
        let room =
            if fitting(rest.chars(), room).1 == 0 { room } else { room.saturating_sub(MARK_WIDTH) };
        let (pieces, cut) = fitting(rest.chars(), room);
        Self { lead, rest: pieces.concat() + &mark(cut) }
    }

    pub fn start_of(line: &str) -> Self {
        Self::around(line, 0)
    }

    /// The line of `text` that holds `offset`, with that place's line and column, both from 1.
    pub fn in_lines(text: &str, offset: usize) -> (usize, usize, Self) {
        let before = &text[..offset];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].split('\n').next().unwrap_or_default();
        (
            before.matches('\n').count() + 1,
            before[start..].chars().count() + 1,
            Self::around(line, offset - start),
        )
    }

    /// For a terminal with less room than usual. What lies far from the point gives way to `…`.
    pub fn narrowed(&self, room: usize) -> Self {
        if room >= WIDTH {
            return self.clone();
        }
        let kept = |chars: &mut dyn Iterator<Item = char>, whole: &str, room: usize| {
            let is_cut = whole.width() > room;
            let (mut pieces, _) = fitting(chars, room.saturating_sub(usize::from(is_cut)));
            pieces.extend(is_cut.then(|| "…".to_owned()));
            pieces
        };
        let lead = kept(&mut self.lead.chars().rev(), &self.lead, room / 2);
        let lead: String = lead.into_iter().rev().collect();
        let rest = kept(&mut self.rest.chars(), &self.rest, room - lead.width()).concat();
        Self { lead, rest }
    }

    pub fn whole(&self) -> String {
        format!("{}{}", self.lead, self.rest)
    }
}

/// The printable forms of as many characters as fit in `room` columns, and how many did not.
fn fitting(mut chars: impl Iterator<Item = char>, mut room: usize) -> (Vec<String>, usize) {
    let mut pieces = Vec::new();
    for c in chars.by_ref() {
        let piece = text::printable(c.encode_utf8(&mut [0; 4]));
        let Some(left) = room.checked_sub(piece.width().max(1)) else {
            return (pieces, 1 + chars.count());
        };
        room = left;
        pieces.push(piece);
    }
    (pieces, 0)
}

fn mark(cut: usize) -> String {
    if cut == 0 { String::new() } else { format!("«{cut} cut»") }
}

//! The forms in which a failure shows an answer: an excerpt around the difference, or a drawing.

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::text;

/// Widths in columns: `WIDTH` for a whole excerpt, `LEAD_WIDTH` for the text before its point of
/// interest, and `MARK_WIDTH` for a mark such as `«12 cut»`.
const WIDTH: usize = 58;
const LEAD_WIDTH: usize = 16;
const MARK_WIDTH: usize = 13;

/// Printable text that fits on a line. It is split into `lead` and `rest` at the point of interest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub lead: String,
    pub rest: String,
}

/// A difference that is shown as a picture. Any two excerpts come first, one above the other, and
/// then the sections.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// The expected answer and the actual answer.
    pub contrast: Option<(Excerpt, Excerpt)>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub words: String,
    /// Printable lines that must not be wrapped.
    pub picture: Vec<String>,
}

impl Section {
    pub fn words(words: impl Into<String>) -> Self {
        Self { words: words.into(), picture: Vec::new() }
    }
}

impl Excerpt {
    /// Makes an excerpt around the byte `offset`. Text that does not fit is replaced by a mark such
    /// as `«12 cut»`.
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

    /// Returns the line number and the column of `offset`, both counted from 1, and an excerpt of
    /// that line.
    pub fn in_lines(text: &str, offset: usize) -> (usize, usize, Self) {
        let before = &text[..offset];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].split('\n').next().unwrap_or_default();
        (
            memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1,
            before[start..].chars().count() + 1,
            Self::around(line, offset - start),
        )
    }

    /// Shortens the excerpt to `room` columns, for a narrow terminal. The text furthest from the
    /// point of interest is replaced by `…`.
    pub fn narrowed(&self, room: usize) -> Self {
        if room >= WIDTH {
            return self.clone();
        }
        let kept = |chars: &mut dyn Iterator<Item = char>, whole: &str, room: usize| {
            let is_cut = whole.width() > room;
            let (mut pieces, _) = fitting(chars, room.saturating_sub(usize::from(is_cut)));
            if is_cut {
                pieces.push("…".to_owned());
            }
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

/// Returns the printable form of each character that fits in `room` columns, and the number of
/// characters that did not fit.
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

//! Turning on driver/leaks.c, and reading what it lists.

use harness_base::source::Sources;
use harness_base::text;

use super::sanitizer::place_in;
use crate::{Remark, SourceLine};

/// An exercise may give it too, and then a leak fails the run.
pub const FLAG: &str = "-fsanitize=leak";
pub const HEADING: &str = "harness-leaks:";
const ENTRY: &str = "harness-leak: ";

/// Blocks that were allocated at one line of the student's or, without a place, at none.
pub struct Leak {
    pub place: Option<SourceLine>,
    bytes: u64,
    blocks: u64,
}

/// What was printed before the list, and the list, in the order of the lines.
pub fn split<'a>(stderr: &'a str, sources: &Sources) -> Option<(&'a str, Vec<Leak>)> {
    let (printed, list) = stderr.rsplit_once(&format!("\n{HEADING}\n"))?;
    let mut leaks: Vec<Leak> = Vec::new();
    for entry in list.split(ENTRY).skip(1) {
        let (bytes, blocks) = entry.lines().next()?.split_once(' ')?;
        let (bytes, blocks): (u64, u64) = (bytes.parse().ok()?, blocks.parse().ok()?);
        let place = entry.lines().find_map(|line| place_in(line, sources));
        match leaks.iter_mut().find(|known| known.place == place) {
            Some(known) => {
                known.bytes = known.bytes.saturating_add(bytes);
                known.blocks = known.blocks.saturating_add(blocks);
            }
            None => leaks.push(Leak { place, bytes, blocks }),
        }
    }
    leaks.sort_by_key(|leak| {
        leak.place.clone().map_or((true, String::new(), 0), |at| (false, at.file, at.line))
    });
    Some((printed, leaks))
}

/// What no line of these files allocated is left out.
pub fn read(stderr: &str, sources: &Sources) -> Option<Vec<Remark>> {
    let remark = |leak: &Leak| Remark::at(leak.words(), leak.place.as_ref()?, sources);
    Some(split(stderr, sources)?.1.iter().filter_map(remark).collect())
}

impl Leak {
    pub fn words(&self) -> String {
        let here = if self.place.is_some() { " here" } else { "" };
        let (bytes, blocks) =
            (text::count(self.bytes as usize, "byte"), text::count(self.blocks as usize, "block"));
        format!("memory that was allocated{here} is never freed [a leak of {bytes} in {blocks}]")
    }
}

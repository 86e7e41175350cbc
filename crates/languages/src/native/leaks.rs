//! Turns on driver/leaks.c, and reads the leaks that it lists.

use harness_base::source::Sources;
use harness_base::text;

use super::sanitizer::place_in;
use crate::{Remark, SourceLine};

/// This flag turns the search on. If an exercise gives it, a leak fails the run.
pub(crate) const FLAG: &str = "-fsanitize=leak";
pub(crate) const HEADING: &str = "harness-leaks:";
const ENTRY: &str = "harness-leak: ";

/// The leaked blocks that were allocated by one line of the student's code. `place` is `None` for
/// blocks whose allocation stack has no such line.
pub(crate) struct Leak {
    pub place: Option<SourceLine>,
    bytes: u64,
    blocks: u64,
}

/// Returns what was printed before the list, and the leaks in the order of their lines.
pub(crate) fn split<'a>(stderr: &'a str, sources: &Sources) -> Option<(&'a str, Vec<Leak>)> {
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

/// Describes each leak that a line of these files allocated.
pub(crate) fn read(stderr: &str, sources: &Sources) -> Option<Vec<Remark>> {
    let remark = |leak: &Leak| Remark::at(leak.words(), leak.place.as_ref()?, sources);
    Some(split(stderr, sources)?.1.iter().filter_map(remark).collect())
}

impl Leak {
    pub(crate) fn words(&self) -> String {
        let here = if self.place.is_some() { " here" } else { "" };
        let (bytes, blocks) =
            (text::count(self.bytes as usize, "byte"), text::count(self.blocks as usize, "block"));
        format!("memory that was allocated{here} is never freed [a leak of {bytes} in {blocks}]")
    }
}

//! The warnings of a compilation that succeeded.

use super::messages::place_at_start;
use crate::language::Warning;
use crate::source::Sources;

pub fn read(said: &str, sources: &Sources) -> impl Iterator<Item = Warning> {
    said.lines().filter(|line| !line.starts_with(' ')).filter_map(|line| {
        let (_, message) = line.split_once(": warning: ")?;
        let (place, _) = place_at_start(line, sources)?;
        Some(Warning { place, message: message.to_owned() })
    })
}

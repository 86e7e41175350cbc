//! Cuts a task down to what one screen can hold.

use pulldown_cmark::{Event, Options, Parser};

use super::markdown;

/// The title, the line of facts and the first paragraph are shown however small the screen is.
const FEWEST_BLOCKS: usize = 3;

/// Returns the longest prefix of the Markdown `task` that renders in at most `rows` lines at this
/// width. It cuts only between blocks. If no prefix fits, it returns the shortest one allowed.
pub fn start_that_fits(task: &str, width: usize, colour: bool, rows: usize) -> &str {
    let mut fitting = None;
    for end in places_to_cut(task) {
        let start = &task[..end];
        if fitting.is_some() && markdown::render(start, width, colour).lines().count() > rows {
            break;
        }
        fitting = Some(start);
    }
    fitting.unwrap_or(task)
}

/// Lists the ends of the blocks at which the text can stop and still make sense. It cannot stop
/// after a heading, after words that lead into the next block, or within an example.
fn places_to_cut(task: &str) -> Vec<usize> {
    let (mut blocks, mut depth) = (Vec::new(), 0);
    for (event, range) in Parser::new_ext(task, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 1 => {
                blocks.push((task[range.clone()].trim(), range.end));
                depth = 0;
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    let (mut places, mut is_in_example) = (Vec::new(), false);
    for (index, &(block, end)) in blocks.iter().enumerate() {
        if block.starts_with('#') {
            is_in_example = block.trim_start_matches(['#', ' ']).starts_with("Example");
            continue;
        }
        let ends_section = blocks.get(index + 1).is_none_or(|(next, _)| next.starts_with('#'));
        let is_unfinished = is_in_example || block.ends_with(':');
        if index + 1 >= FEWEST_BLOCKS && (ends_section || !is_unfinished) {
            places.push(end);
        }
    }
    places
}

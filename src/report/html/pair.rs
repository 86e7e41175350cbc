//! What the page shows of two submissions that are alike.

use anyhow::Result;
use serde_json::{Value, json};

use super::class::{Class, Pair};
use super::listing::{self, Highlight};

pub fn context(class: &Class, pair: &Pair) -> Result<Value> {
    let side = |side: usize| -> Result<Value> {
        let graded = (class.graded)(pair.students[side])?;
        let sources = graded.sources().enumerate().map(|(index, (name, file))| {
            let highlights: Vec<_> = (pair.passages.iter().map(|places| &places[side]).zip(1..))
                .filter(|((file, _), _)| *file == index)
                .map(|((_, lines), at)| Highlight { lines: lines.clone(), passage: Some(at) })
                .collect();
            listing::context(&name, &file.text, &highlights)
        });
        let sources: Vec<_> = sources.collect();
        Ok(json!({ "student": class.link(pair.students[side]), "sources": sources }))
    };
    Ok(json!({
        "pair": class.pair_link(pair),
        "caution": class.similar.caution,
        "passages": pair.passages.len(),
        "sides": [side(0)?, side(1)?],
    }))
}

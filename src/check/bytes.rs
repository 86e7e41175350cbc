//! Compares binary answers byte for byte, and shows a difference in hexadecimal.

use harness_base::excerpt::Excerpt;
use harness_base::text;

use super::difference::{Checked, Difference};

const SHOWN_BEFORE: usize = 4;
const SHOWN_AFTER: usize = 10;

pub fn compare(expected: &[u8], got: &[u8]) -> Checked {
    if expected == got {
        return Ok(Vec::new());
    }
    let offset = expected.iter().zip(got).take_while(|(e, g)| e == g).count();
    let place = format!("the bytes differ from offset {offset} on");
    let summary = if expected.len() == got.len() {
        place
    } else {
        format!("expected {}, got {}; {place}", text::count(expected.len(), "byte"), got.len())
    };
    Err(Box::new(Difference::Value {
        summary,
        expected: around(expected, offset),
        got: around(got, offset),
    }))
}

fn around(bytes: &[u8], offset: usize) -> Excerpt {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x} ")).collect::<String>();
    let (start, end) = (offset.saturating_sub(SHOWN_BEFORE), bytes.len().min(offset + SHOWN_AFTER));
    Excerpt {
        lead: if start > 0 { "… " } else { "" }.to_owned() + &hex(&bytes[start..offset]),
        rest: hex(&bytes[offset..end]) + if end < bytes.len() { "…" } else { "«end»" },
    }
}

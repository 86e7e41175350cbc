//! How the items of a list that was got stand to those of the expected one.

/// Each field holds indices, from 0.
#[derive(Debug, Default)]
pub struct Pairing {
    /// Of items that were got.
    pub unexpected: Vec<usize>,
    /// Of items that were got more often than expected.
    pub repeated: Vec<usize>,
    /// Of expected items.
    pub missing: Vec<usize>,
    /// The first item that was got before its neighbour, but is expected after it.
    pub out_of_order: Option<usize>,
}

impl Pairing {
    /// Whether the lists hold the same items, in whatever order.
    pub fn is_complete(&self) -> bool {
        self.unexpected.is_empty() && self.repeated.is_empty() && self.missing.is_empty()
    }
}

//! How the items of an actual list correspond to the items of the expected list.

/// The items that do not correspond. Each is given by its index in its list, counted from 0.
#[derive(Debug, Default)]
pub struct Pairing {
    /// The actual items that the expected list does not have.
    pub unexpected: Vec<usize>,
    /// The actual items that occur more often than expected.
    pub repeated: Vec<usize>,
    /// The expected items that the actual list lacks.
    pub missing: Vec<usize>,
    /// The first index `i` at which the actual items `i` and `i + 1` are in the opposite order to
    /// the expected one.
    pub out_of_order: Option<usize>,
}

impl Pairing {
    /// Whether the lists hold the same items, in whatever order.
    pub fn is_complete(&self) -> bool {
        self.unexpected.is_empty() && self.repeated.is_empty() && self.missing.is_empty()
    }
}

//! The data that the HTML report is made from, and the URL fragments that link to its views.

use anyhow::Result;
use harness_base::cache::Key;
use serde_json::{Value, json};

use super::pair::Leads;
use crate::report::overview::Overview;
use crate::score::Graded;

pub struct Class<'a> {
    pub overview: &'a Overview,
    /// A unique name for each student, by index. It stays the same when the class is graded again.
    pub slugs: Vec<&'a str>,
    /// Loads a student by index, so that only one is in memory at a time.
    pub graded: &'a dyn Fn(usize) -> Result<Graded>,
    pub similar: Leads,
}

impl Class<'_> {
    /// Returns the URL fragment of a student's view, without the `#`.
    pub(super) fn address(&self, student: usize) -> String {
        format!("student={}", percent_encoded(self.slugs[student]))
    }

    pub(super) fn link(&self, student: usize) -> Value {
        json!({ "name": self.overview.names[student], "address": self.address(student) })
    }
}

/// Returns the name of the page's filter that lists the students with this concern (a warning for
/// the instructor). The name is a short hash of the concern's text.
pub fn concern_filter(concern: &str) -> String {
    Key::new(concern).hex()[..12].to_owned()
}

pub(super) fn percent_encoded(slug: &str) -> String {
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    slug.bytes().map(spell).collect()
}

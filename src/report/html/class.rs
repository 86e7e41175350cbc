//! The data that the HTML report is made from, and the URL fragments that link to its views.

use anyhow::Result;
use harness_base::cache::Key;
use serde_json::{Value, json};

use super::pair::Leads;
use super::wording;
use crate::exercise::Marking;
use crate::report::overview::Overview;
use crate::score::Graded;
use crate::score::by_hand::MarkState;

pub struct Class<'a> {
    pub overview: &'a Overview,
    /// The word that stands for each student in links, by index.
    pub slugs: Vec<&'a str>,
    /// Loads a student by index, so that only one is in memory at a time.
    pub graded: &'a (dyn Fn(usize) -> Result<Graded> + Sync),
    pub similar: &'a Leads,
    /// This is `None` for `report.html`.
    pub marker: Option<Marker<'a>>,
}

/// What the page needs beyond the report, when `harness mark` serves it.
pub struct Marker<'a> {
    pub name: &'a str,
    /// The marker's share of the class, as in `1/3`.
    pub share: Option<String>,
    pub is_in_share: &'a (dyn Fn(usize) -> bool + Sync),
    pub hides_names: bool,
    /// The slugs that the students have once names are hidden, or are shown again.
    pub other_slugs: Vec<&'a str>,
    pub marking: &'a Marking,
    pub deductions: &'a [MarkState],
    /// Returns the folder in the URL of a student's other file, given the student and its hash.
    pub file_url: &'a (dyn Fn(usize, &str) -> String + Sync),
    /// The reason why the page does not show the latest results, if it does not.
    pub trouble: Option<&'a str>,
}

impl Class<'_> {
    pub(super) fn hides_names(&self) -> bool {
        self.marker.as_ref().is_some_and(|marker| marker.hides_names)
    }

    /// Returns a message with advice that suits the page's reader.
    pub(super) fn worded(&self, message: &str) -> String {
        if self.marker.is_some() { wording::for_marker(message) } else { message.to_owned() }
    }

    pub(super) fn links(&self, students: &[usize]) -> Vec<Value> {
        students.iter().map(|&student| self.link(student)).collect()
    }

    /// Returns the students' indices in the order of the list. If names are hidden, that is not the
    /// order of their names.
    pub(super) fn order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.slugs.len()).collect();
        if self.hides_names() {
            order.sort_by_key(|&student| self.slugs[student]);
        }
        order
    }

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

//! The data that the HTML report is made from, and the URL fragments that link to its views.

use std::ops::RangeInclusive;

use anyhow::Result;
use harness_base::cache::Key;
use serde_json::{Value, json};

use crate::report::overview::Overview;
use crate::score::Graded;

pub struct Class<'a> {
    pub overview: &'a Overview,
    /// A unique name for each student, by index. It stays the same when the class is graded again.
    pub slugs: Vec<&'a str>,
    /// Loads a student by index, so that only one is in memory at a time.
    pub graded: &'a dyn Fn(usize) -> Result<Graded>,
    pub similar: SimilarPairs,
}

/// The submissions that are similar to one another.
#[derive(Default)]
pub struct SimilarPairs {
    /// A warning that the page shows above the pairs.
    pub caution: &'static str,
    /// A sentence about the students whose submissions consist almost entirely of code that most of
    /// the class shares.
    pub set_aside: Option<String>,
    /// The most similar pairs. `more` counts the others that were found.
    pub pairs: Vec<Pair>,
    pub more: usize,
}

pub struct Pair {
    pub students: [usize; 2],
    /// How similar the two submissions are, from 0 to 1.
    pub similarity: f64,
    /// The passages that match. Each has, for both students, the index of a file in
    /// `Graded::sources` and the lines in it.
    pub passages: Vec<[(usize, RangeInclusive<usize>); 2]>,
}

impl Class<'_> {
    /// Returns the URL fragment of a student's view, without the `#`.
    pub(super) fn address(&self, student: usize) -> String {
        format!("student={}", percent_encoded(self.slugs[student]))
    }

    pub(super) fn link(&self, student: usize) -> Value {
        json!({ "name": self.overview.names[student], "address": self.address(student) })
    }

    pub(super) fn pair_link(&self, pair: &Pair) -> Value {
        let [first, second] = pair.students;
        json!({
            "address": format!("{}&beside={}", self.address(first), percent_encoded(self.slugs[second])),
            "names": pair.students.map(|student| &self.overview.names[student]),
            "percent": (100.0 * pair.similarity).round() as u32,
        })
    }
}

/// Returns the name of the page's filter that lists the students with this concern (a warning for
/// the instructor). The name is a short hash of the concern's text.
pub fn concern_filter(concern: &str) -> String {
    Key::new(concern).hex()[..12].to_owned()
}

fn percent_encoded(slug: &str) -> String {
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    slug.bytes().map(spell).collect()
}

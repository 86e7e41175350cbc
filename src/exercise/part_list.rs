//! A spec with `[[part]]`, before the exercises that it names are looked up.

use anyhow::Result;
use toml::Spanned;

use super::About;
use super::assignment_tables::{self, Part};
use super::problem::Problem;

pub struct PartList {
    pub id: String,
    pub about: About,
    /// The name of each part, and its points if the spec gives them.
    pub parts: Vec<(Spanned<String>, Option<f64>)>,
    path: String,
    spec: String,
}

impl PartList {
    /// `spec` is the text of the file at `path`.
    pub(super) fn new(
        id: String,
        about: About,
        tables: &[Part],
        path: &str,
        spec: &str,
    ) -> Result<Self, Problem> {
        assignment_tables::check_keys(spec)?;
        let part = |table: &Part| Ok((table.exercise.clone(), table.points()?));
        let parts = tables.iter().map(part).collect::<Result<_, Problem>>()?;
        Ok(Self { id, about, parts, path: path.to_owned(), spec: spec.to_owned() })
    }

    /// Returns an error that points at the line which names a part, followed by the error's causes.
    pub fn fault_at(&self, name: &Spanned<String>, error: anyhow::Error) -> anyhow::Error {
        let shown = Problem::at(name, error.to_string()).shown_in(&self.path, &self.spec);
        let causes: String = error.chain().skip(1).map(|cause| format!("\n{cause}")).collect();
        anyhow::anyhow!("{shown}{causes}")
    }
}

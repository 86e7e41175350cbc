//! What the page says once a marker has pressed Finish.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::templates::render;
use super::wording::for_marker;
use crate::report::overview::Overview;

pub struct Finished<'a> {
    pub overview: &'a Overview,
    /// The size of the class on the page, which also lists those who handed in nothing.
    pub students: usize,
    pub folder: &'a Path,
    /// The name of each file that was written, with what it is for.
    pub files: &'a [(String, String)],
    pub has_gradebook: bool,
    pub hides_names: bool,
}

pub fn finished(finished: &Finished) -> Result<String> {
    let overview = finished.overview;
    let context = json!({
        "students": finished.students,
        "scored": overview.scores.len(),
        "unmarked": overview.unmarked,
        "notices": Vec::from_iter(overview.notices.iter().map(|notice| for_marker(notice))),
        "folder": finished.folder.display().to_string(),
        "files": finished.files,
        "has_gradebook": finished.has_gradebook,
        "hides_names": finished.hides_names,
    });
    render("marking/finish.html", context)
}

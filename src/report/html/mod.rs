//! The page on a class, for the instructor. It shows hidden cases.
//!
//! The page opens on the class: a summary, and a row for each student. A student and a pair of
//! similar submissions also have a view, which `report.js` shows when the URL fragment names it.
//!
//! `report.html` is one file that holds every view in a `<template>`. The page that `harness mark`
//! serves is made from the same templates, but fetches each student's view when it is opened, and
//! adds what is in `marking/`. The templates escape every value, and a Content Security Policy blocks
//! all external resources.

mod class;
mod common_failure;
mod failures;
mod files;
mod finish;
mod histogram;
mod listing;
mod marks;
mod pair;
mod student;
mod summary;
mod templates;
mod wording;

use std::io::Write;

use anyhow::Result;
pub use class::{Class, Marker};
pub use finish::{Finished, finished};
use harness_base::parallel;
pub use pair::{Author, Leads, Pair, Ring};
use serde_json::json;
use templates::render;

/// This many students' rows are made in parallel, and held in memory until they are written.
const ROWS_AT_ONCE: usize = 64;
/// The scripts are joined in this order, so they share one scope.
const REPORT_SCRIPTS: &str = concat!(
    include_str!("scripts/dom.js"),
    include_str!("scripts/list.js"),
    include_str!("scripts/listing.js"),
    include_str!("scripts/report.js"),
);
const MARKING_SCRIPTS: &str = concat!(
    include_str!("marking/server.js"),
    include_str!("marking/lines.js"),
    include_str!("marking/form.js"),
    include_str!("marking/actions.js"),
    include_str!("marking/failure.js"),
    include_str!("marking/offer.js"),
    include_str!("marking/progress.js"),
    include_str!("marking/input.js"),
);

/// Writes `report.html`.
pub fn write(file: &mut dyn Write, class: &Class) -> Result<()> {
    write_all_but_script(file, class)?;
    Ok(write!(
        file,
        "\n<script>\n\"use strict\";\n{REPORT_SCRIPTS}\nrender();\n</script>\n</body>\n</html>\n"
    )?)
}

/// Returns the page of `harness mark`.
pub fn marking_page(class: &Class, nonce: &str) -> Result<String> {
    let mut page = Vec::new();
    write_all_but_script(&mut page, class)?;
    write!(
        page,
        "\n<script nonce=\"{nonce}\">\n\"use strict\";\n{REPORT_SCRIPTS}{MARKING_SCRIPTS}\nrender();\n</script>\n</body>\n</html>\n"
    )?;
    Ok(String::from_utf8(page)?)
}

/// Returns one student's row, with their view in it.
pub fn student_alone(class: &Class, index: usize) -> Result<String> {
    render("row.html", student::row_and_view(class, index)?)
}

/// Returns the view of the students who share the failure `key`, from the position `from` on.
pub fn common_failure(class: &Class, key: &str, from: usize) -> Result<String> {
    render("marking/failure.html", common_failure::context(class, key, from)?)
}

fn write_all_but_script(file: &mut dyn Write, class: &Class) -> Result<()> {
    file.write_all(render("head.html", summary::context(class)?)?.as_bytes())?;
    let row = |&index: &usize| {
        let context = match class.marker {
            Some(_) => student::row(class, index, &(class.graded)(index)?),
            None => student::row_and_view(class, index)?,
        };
        render("row.html", context)
    };
    for batch in class.order().chunks(ROWS_AT_ONCE) {
        for row in parallel::try_map(batch, parallel::default_jobs(), row)? {
            file.write_all(row.as_bytes())?;
        }
    }
    file.write_all(render("foot.html", json!({}))?.as_bytes())?;
    for pair in class.similar.pairs() {
        file.write_all(render("pair.html", pair::context(class, pair)?)?.as_bytes())?;
    }
    Ok(())
}

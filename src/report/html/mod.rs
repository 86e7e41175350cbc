//! `report.html`: one self-contained page on a class, for the instructor. It shows hidden cases.
//!
//! The page opens on the class: a summary, and a row for each student. Each student and each pair
//! of similar submissions also has a `<template>`, which `report.js` shows when the URL fragment
//! names it. The templates escape every value, and the page's Content Security Policy blocks all
//! external resources.

mod class;
mod failures;
mod histogram;
mod listing;
mod pair;
mod student;
mod summary;

use std::io::Write;

use anyhow::Result;
pub use class::Class;
use harness_base::text;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
pub use pair::{Author, Leads, Pair, Ring};
use serde_json::json;

const TEMPLATES: [(&str, &str); 7] = [
    ("head.html", include_str!("head.html")),
    ("student.html", include_str!("student.html")),
    ("foot.html", include_str!("foot.html")),
    ("leads.html", include_str!("leads.html")),
    ("pair.html", include_str!("pair.html")),
    ("explanation.html", include_str!("explanation.html")),
    ("listing.html", include_str!("listing.html")),
];
const STYLE: &str = concat!(include_str!("report.css"), include_str!("view.css"));
const SCRIPT: &str =
    concat!(include_str!("list.js"), include_str!("listing.js"), include_str!("report.js"));

pub fn write(file: &mut dyn Write, class: &Class) -> Result<()> {
    let mut templates = Environment::new();
    for (name, source) in TEMPLATES {
        templates.add_template(name, source)?;
    }
    templates.add_global("style", Value::from_safe_string(STYLE.into()));
    let mut render = |name: &str, mut context: serde_json::Value| -> Result<()> {
        make_printable(&mut context);
        Ok(file.write_all(templates.get_template(name)?.render(Serde(context))?.as_bytes())?)
    };
    render("head.html", summary::context(class)?)?;
    for index in 0..class.overview.students {
        render("student.html", student::context(class, index)?)?;
    }
    render("foot.html", json!({}))?;
    for pair in class.similar.pairs() {
        render("pair.html", pair::context(class, pair)?)?;
    }
    Ok(write!(file, "\n<script>\n\"use strict\";\n{SCRIPT}</script>\n</body>\n</html>\n")?)
}

/// Replaces the control characters in every string with visible escapes, since HTML escaping leaves
/// them unchanged.
fn make_printable(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::String(words) => *words = text::printable(words),
        serde_json::Value::Array(items) => items.iter_mut().for_each(make_printable),
        serde_json::Value::Object(fields) => fields.values_mut().for_each(make_printable),
        _ => {}
    }
}

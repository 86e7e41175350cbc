//! Holds the page's templates, and fills them in.

use std::sync::LazyLock;

use anyhow::Result;
use harness_base::text;
use minijinja::value::Serde;
use minijinja::{Environment, Value};

const SOURCES: [(&str, &str); 14] = [
    ("head.html", include_str!("head.html")),
    ("row.html", include_str!("row.html")),
    ("student.html", include_str!("student.html")),
    ("mark.html", include_str!("mark.html")),
    ("foot.html", include_str!("foot.html")),
    ("leads.html", include_str!("leads.html")),
    ("pair.html", include_str!("pair.html")),
    ("explanation.html", include_str!("explanation.html")),
    ("listing.html", include_str!("listing.html")),
    ("marking/bar.html", include_str!("marking/bar.html")),
    ("marking/keys.html", include_str!("marking/keys.html")),
    ("marking/rubric.html", include_str!("marking/rubric.html")),
    ("marking/failure.html", include_str!("marking/failure.html")),
    ("marking/finish.html", include_str!("marking/finish.html")),
];
const STYLE: &str = concat!(include_str!("report.css"), include_str!("view.css"));
const MARKING_STYLE: &str = include_str!("marking/marking.css");

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    for (name, source) in SOURCES {
        templates.add_template(name, source).expect("the template is a valid constant");
    }
    templates.add_filter("with_code", super::wording::with_code);
    templates.add_global("style", Value::from_safe_string(STYLE.into()));
    templates.add_global("marking_style", Value::from_safe_string(MARKING_STYLE.into()));
    templates
});

pub fn render(name: &str, mut context: serde_json::Value) -> Result<String> {
    make_printable(&mut context);
    Ok(TEMPLATES.get_template(name)?.render(Serde(context))?)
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

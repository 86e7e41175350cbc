//! Checks that the manual's TOML examples load, and that its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use toml::{Table, Value};

use crate::support::{Desk, Ran, project};

/// The authoring guide's function. It completes an example whose cases have `args`.
const FUNCTION: &str = r#"[function]
name = "longestRun"
params = [{ name = "values", type = "list<int>" }]
returns = "int"
"#;

#[derive(Default)]
struct Page {
    examples: Vec<String>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let (markdown, mut page) = (fs::read_to_string(path).unwrap(), Self::default());
        let (mut text, mut is_toml) = (String::new(), false);
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    is_toml = kind == CodeBlockKind::Fenced("toml".into());
                    text.clear();
                }
                Event::Text(more) | Event::Code(more) => text += &more,
                Event::End(TagEnd::Heading(_)) => page.add_anchor(&text),
                Event::End(TagEnd::CodeBlock) if is_toml => page.examples.push(text.clone()),
                _ => {}
            }
        }
        page
    }

    /// Makes the heading's anchor as GitHub and GitLab do: `C` is `c`, and a later `C++` is `c-1`.
    fn add_anchor(&mut self, heading: &str) {
        let is_kept = |c: &char| c.is_alphanumeric() || ['-', '_'].contains(c);
        let plain: String =
            heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect();
        let numbered = (1..).map(|number| format!("{plain}-{number}"));
        let free = [plain.clone()].into_iter().chain(numbered).find(|a| !self.anchors.contains(a));
        self.anchors.extend(free);
    }
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|item| item.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let others = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", "bench/README.md"];
    docs.chain(others.map(project)).collect()
}

/// Loads an example with the real binary, in a folder that has every file that the example names.
fn load(example: &str) -> Ran {
    let (desk, keys) = (Desk::new(), example.parse::<Table>().unwrap_or_default());
    if let Some(tracks) = keys.get("track").and_then(Value::as_array) {
        for id in tracks.iter().filter_map(|track| track.get("exercises")).flat_map(strings) {
            desk.exercise(id, "[[case]]\n");
        }
        return desk.write("exercises/tracks.toml", example).run(&["list"]);
    }
    if keys.contains_key("exercise") {
        fs::create_dir_all(desk.path("cs101/exercises")).unwrap();
        desk.write("practice/harness-progress.toml", example);
        return Ran::of(desk.command(&["list"]).current_dir(desk.path("practice")));
    }
    let is_file = |name: &&str| {
        name.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic))
            && name.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c))
    };
    for name in keys.values().flat_map(strings).filter(is_file) {
        // The harness tells a test file's framework from its imports.
        let text = if name.ends_with(".py") { "import pytest\n" } else { "" };
        desk.write(&format!("exercises/example/{name}"), text);
    }
    for name in keys.get("support").into_iter().flat_map(strings).filter(|name| !is_file(name)) {
        desk.write(&format!("exercises/example/{name}"), "");
    }
    desk.write("exercises/example/exercise.toml", completed(example, &keys));
    desk.run(&["show", "example"])
}

/// Turns a fragment into a whole spec, by adding the title, function or case that it lacks.
fn completed(example: &str, keys: &Table) -> String {
    let has = |names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
    if has(&["format"]) {
        return example.to_owned();
    }
    let cases = keys.get("case").and_then(Value::as_array).into_iter().flatten();
    let has_args = cases.filter_map(|case| case.get("args")).count() > 0;
    let function = if has_args && !has(&["function"]) { FUNCTION } else { "" };
    let case = if has(&["case", "tests", "part"]) { "" } else { "[[case]]\n" };
    format!("format = 1\ntitle = \"Example\"\n{example}{function}{case}")
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Table(table) => table.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_toml_example_loads() {
    let (mut faults, mut count) = (String::new(), 0);
    for path in pages() {
        for example in Page::read(&path).examples {
            let ran = load(&example);
            if ran.code != 0 {
                faults += &format!("{}:\n{example}\n{}\n", path.display(), ran.stderr);
            }
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} examples were found");
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn an_outdated_example_would_be_noticed() {
    load("[[case]]\nsecret = true\n").expect(2, &["secret"]);
    load("[[case]]\nargs = [1, 2]\n").expect(2, &[]);
    load("format = 1\n[[track]]\nname = \"a\"\n").expect(2, &["name"]);
}

#[test]
fn every_relative_link_leads_somewhere() {
    let (mut broken, mut count) = (Vec::new(), 0);
    for path in pages() {
        for link in Page::read(&path).links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || Page::read(&target).anchors.iter().any(|known| known == anchor);
            if !target.exists() || !anchor.is_empty() && !has_anchor() {
                broken.push(format!("{}: {link}", path.display()));
            }
            count += 1;
        }
    }
    assert!(count >= 50, "only {count} links were found");
    assert!(broken.is_empty(), "{broken:#?}");
}

//! Finds the files that declare the classes which a submission names.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};

use super::outline::{self, JavaFile};
use crate::syntax;

pub(crate) fn find(main: &SourceFile, neighbours: &Neighbours) -> Vec<SourceFile> {
    let mut unused: Vec<&str> = (neighbours.names().iter().map(String::as_str))
        .filter(|name| SlashPath::new(name).extension() == "java" && *name != main.name)
        .collect();
    let (mut found, mut declared) = (vec![main.clone()], HashSet::new());
    let mut next = 0;
    while !unused.is_empty()
        && let Some(user) = found.get(next).cloned()
    {
        let outline = JavaFile::of(&user.text);
        if next == 0 {
            declared.extend(outline.type_names().into_iter().map(String::from));
        }
        next += 1;
        let mut wanted = foreign_names(&outline);
        wanted.retain(|name| !declared.contains(*name));
        // A file that is named after a wanted class is tried before other files that may declare
        // it.
        unused.sort_by_key(|name| !wanted.contains(stem(name)));
        unused.retain(|name| {
            let Some((file, classes)) = supplier(name, &user, &outline, &wanted, neighbours) else {
                return true;
            };
            wanted.retain(|name| classes.iter().all(|class| class != name));
            declared.extend(classes);
            found.push(file);
            false
        });
    }
    found.split_off(1)
}

/// Reads the file `name`. Returns it and its class names if it declares one of the `wanted` classes
/// and the file `user` can see that class.
fn supplier(
    name: &str,
    user: &SourceFile,
    user_outline: &JavaFile,
    wanted: &BTreeSet<&str>,
    neighbours: &Neighbours,
) -> Option<(SourceFile, Vec<String>)> {
    let is_beside = Path::new(name).parent() == Path::new(&user.name).parent();
    let is_named = wanted.contains(stem(name));
    if !is_beside && !is_named {
        return None;
    }
    let file = neighbours.read(name)?;
    if !is_named && !may_declare(&file.text, wanted) {
        return None;
    }
    let outline = JavaFile::of(&file.text);
    let (package, mut classes) = (outline.package(), outline.type_names());
    let is_needed = if is_named {
        classes.push(stem(name));
        is_beside
            || !package.is_empty()
                && (package == user_outline.package()
                    || outline::names_in_full(&user.text, package, stem(name)))
    } else {
        // A file with a `main` method is a separate program, so skip it. Finding the method needs
        // the slow outline query, so search for the text `main` first.
        classes.iter().any(|class| wanted.contains(class))
            && (!file.text.contains("main") || outline.entries(None).is_empty())
    };
    if !is_needed {
        return None;
    }
    let classes = classes.into_iter().map(String::from).collect();
    Some((file, classes))
}

/// Whether a text may declare a wanted class. This saves parsing every file in a folder of other
/// work.
fn may_declare(text: &str, wanted: &BTreeSet<&str>) -> bool {
    let words = || text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty());
    words().zip(words().skip(1)).any(|(keyword, name)| {
        matches!(keyword, "class" | "interface" | "enum" | "record") && wanted.contains(name)
    })
}

/// Returns the names that a file uses, but neither declares nor imports from the JDK.
fn foreign_names<'a>(outline: &JavaFile<'a>) -> BTreeSet<&'a str> {
    let text = |node| syntax::text_of(node, outline.text);
    let mut names: BTreeSet<_> = outline.nodes().filter(outline::is_name).map(text).collect();
    for node in outline.nodes() {
        let is_foreign = match node.kind() {
            "scoped_identifier" => !text(node).starts_with("java."),
            "annotation" | "marker_annotation" => true,
            _ => false,
        };
        if !is_foreign {
            names.remove(outline.name(node));
        }
    }
    names
}

fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

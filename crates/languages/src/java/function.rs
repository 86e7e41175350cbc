//! Removes code that compiles only inside the student's own project, from a file submitted for a
//! function exercise.
//!
//! javac reports each name that it cannot find. An import or annotation with that name is removed.
//! So are tests and demos that use the name, if the exercise's function never calls them.

use std::collections::{BTreeSet, HashMap, HashSet};

use harness_base::reach;
use harness_base::value::Api;
use tree_sitter::Node;

use super::javac::Problem;
use super::outline::{self, JavaFile};
use super::unit::{self, Unit};
use crate::syntax;

/// Changes the units so that none of the problems remains, and returns notes for the student. If
/// that cannot be done, it returns `None`, and sorts the problems that the student must fix to the
/// front.
pub(crate) fn mend(units: &mut [Unit], problems: &mut [Problem], api: &Api) -> Option<Vec<String>> {
    // An import that we added may have made a name ambiguous, as `java.util.*` does to `Date` if
    // the student imports `java.sql.*`. If so, retry without our imports.
    let mut ambiguous = problems.iter().filter(|problem| {
        let is_named = |package| problem.message.contains(&format!(" in {package} "));
        problem.code == "compiler.err.ref.ambiguous" && unit::IMPORTS.iter().any(is_named)
    });
    if ambiguous.any(|problem| units[problem.file].imports_at.take().is_some()) {
        return Some(Vec::new());
    }
    let main = &mut units[0];
    let code = main.code.clone();
    let outline = JavaFile::of(&code);
    let removable = removable_parts(&outline, api);
    let removable_part_at = |problem: &Problem| {
        let at = offset_of_missing_name(problem, &code)?;
        removable.iter().find(|part| part.byte_range().contains(&at))
    };
    let is_import = |part: &Node| part.kind() == "import_declaration";
    // Remove code only if the file seems to come from a larger project: it has a package line or an
    // import that failed. Otherwise an unknown name is the student's mistake.
    main.is_from_project |= problems.iter().filter_map(removable_part_at).any(is_import);
    if !main.is_from_project || !problems.iter().any(Problem::is_error) {
        return None;
    }
    problems.sort_by_cached_key(|problem| removable_part_at(problem).is_some());
    let errors = problems.iter().filter(|problem| problem.is_error());
    let parts: Vec<_> = errors.map(removable_part_at).collect::<Option<_>>()?;
    let mut names = BTreeSet::new();
    for &part in parts {
        main.leave_out(part.byte_range());
        if is_member(&part) {
            names.insert(outline.name(part));
        }
    }
    let note = |name| format!("{name} was left out: it uses code that is not in the submission");
    Some(names.into_iter().map(note).collect())
}

/// If a problem says that something in the main file was not found, this returns its offset.
fn offset_of_missing_name(problem: &Problem, code: &str) -> Option<usize> {
    if problem.file != 0 {
        return None;
    }
    let kind = problem.code.strip_prefix("compiler.err.")?;
    let kinds = ["cant.resolve", "doesnt.exist", "import.static", "package.not.visible"];
    if !kinds.iter().any(|start| kind.starts_with(start)) {
        return None;
    }
    let mut lines = code.split('\n');
    let start: usize = lines.by_ref().take(problem.line - 1).map(|line| line.len() + 1).sum();
    let (column, _) = lines.next()?.char_indices().nth_back(problem.from_end.checked_sub(1)?)?;
    Some(start + column)
}

/// Returns the parts that the function does not need, each before the parts inside it.
fn removable_parts<'a>(outline: &'a JavaFile, api: &Api) -> Vec<Node<'a>> {
    let reached = reached_names(outline, api);
    let is_removable = |node: &Node| match node.kind() {
        "import_declaration" | "annotation" | "marker_annotation" => true,
        _ => is_member(node) && !reached.contains(outline.name(*node)),
    };
    outline.nodes().filter(is_removable).collect()
}

/// Returns every name that running the function might use. Members that share a name count as one.
fn reached_names<'a>(outline: &JavaFile<'a>, api: &Api) -> BTreeSet<&'a str> {
    let mut members: HashMap<&str, Vec<Node>> = HashMap::new();
    let mut entries = Vec::new();
    let entry_nodes: HashSet<_> = outline.entries(Some(api)).into_iter().collect();
    for node in outline.nodes().filter(is_member) {
        members.entry(outline.name(node)).or_default().push(node);
        let is_called = api.functions().any(|(_, entry)| entry.rank(outline.name(node)).is_some());
        if is_called || entry_nodes.contains(&node) {
            let enclosing = std::iter::successors(Some(node), Node::parent).filter(is_member);
            entries.extend(enclosing.map(|node| outline.name(node)));
        }
    }
    reach::from(entries, |name| {
        let members = members.remove(name).unwrap_or_default().into_iter();
        let used = members.flat_map(|member| parts_in_use(member, outline));
        let names = used.flat_map(syntax::descendants).filter(outline::is_name);
        names.map(|name| syntax::text_of(name, outline.text))
    })
}

/// Returns the code that can run if the member's name is used. For a class, that is its head, its
/// initialisers and the methods that may override others, since those run without being named.
fn parts_in_use<'a>(member: Node<'a>, outline: &JavaFile) -> Vec<Node<'a>> {
    if !outline::is_type(&member) {
        return vec![member];
    }
    let Some(body) = member.child_by_field_name("body") else { return vec![member] };
    let runs_unnamed = |part: &Node| {
        let modifiers = part.child(0).map_or("", |first| syntax::text_of(first, outline.text));
        let has = |word| modifiers.split_whitespace().any(|modifier| modifier == word);
        let is_plain_public = has("public") && !has("static") && !modifiers.contains('@');
        !is_member(part) || has("@Override") || is_plain_public
    };
    let header = syntax::children(member).into_iter().filter(|part| *part != body);
    header.chain(syntax::children(body).into_iter().filter(runs_unnamed)).collect()
}

fn is_member(node: &Node) -> bool {
    outline::is_type(node) || matches!(node.kind(), "method_declaration" | "field_declaration")
}

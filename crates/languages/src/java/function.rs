//! Leaving out of a function's file what only builds in the student's own project.
//!
//! javac says what it cannot find. An import or annotation of that can go, and so can tests and
//! demos that use it, provided that the function cannot reach them.

use std::collections::{BTreeSet, HashMap, HashSet};

use harness_base::reach;
use harness_base::value::Api;
use tree_sitter::Node;

use super::javac::Problem;
use super::outline::{self, JavaFile};
use super::unit::{self, Unit};
use crate::syntax;

/// Changes the units so that none of the problems remains, and returns notes for the student.
/// If that cannot be done, it puts first the problems that the student must fix.
pub fn mend(units: &mut [Unit], problems: &mut [Problem], api: &Api) -> Option<Vec<String>> {
    // A supplied import may have made a name ambiguous, as `Date` is beside `java.sql.*`.
    let mut ambiguous = problems.iter().filter(|problem| {
        let is_party = |package| problem.message.contains(&format!(" in {package} "));
        problem.code == "compiler.err.ref.ambiguous" && unit::IMPORTS.iter().any(is_party)
    });
    if ambiguous.any(|problem| units[problem.file].imports_at.take().is_some()) {
        return Some(Vec::new());
    }
    let main = &mut units[0];
    let code = main.code.clone();
    let outline = JavaFile::of(&code);
    let spare = spare_parts(&outline, api);
    let excuse = |problem: &Problem| {
        let at = absence_at(problem, &code)?;
        spare.iter().find(|part| part.byte_range().contains(&at))
    };
    let is_import = |part: &Node| part.kind() == "import_declaration";
    // In a file that stands alone, a name that is not found is a mistake wherever it is.
    main.is_from_project |= problems.iter().filter_map(excuse).any(is_import);
    if !main.is_from_project || !problems.iter().any(Problem::is_error) {
        return None;
    }
    problems.sort_by_cached_key(|problem| excuse(problem).is_some());
    let errors = problems.iter().filter(|problem| problem.is_error());
    let parts: Vec<_> = errors.map(excuse).collect::<Option<_>>()?;
    let mut names = BTreeSet::new();
    for &part in parts {
        main.leave_out(part.byte_range());
        names.extend(is_member(&part).then(|| outline.name(part)));
    }
    let note = |name| format!("{name} was left out: it uses code that is not in the submission");
    Some(names.into_iter().map(note).collect())
}

/// The offset in the main file of a problem that says that something was not found.
fn absence_at(problem: &Problem, code: &str) -> Option<usize> {
    let kind = problem.code.strip_prefix("compiler.err.").filter(|_| problem.file == 0)?;
    let kinds = ["cant.resolve", "doesnt.exist", "import.static", "package.not.visible"];
    kinds.iter().find(|start| kind.starts_with(*start))?;
    let mut lines = code.split('\n');
    let start: usize = lines.by_ref().take(problem.line - 1).map(|line| line.len() + 1).sum();
    let (column, _) = lines.next()?.char_indices().nth_back(problem.from_end.checked_sub(1)?)?;
    Some(start + column)
}

/// What the function can do without, each part before the parts inside it.
fn spare_parts<'a>(outline: &'a JavaFile, api: &Api) -> Vec<Node<'a>> {
    let reached = reached_names(outline, api);
    let is_spare = |node: &Node| match node.kind() {
        "import_declaration" | "annotation" | "marker_annotation" => true,
        _ => is_member(node) && !reached.contains(outline.name(*node)),
    };
    outline.nodes().filter(is_spare).collect()
}

/// Every name that running the function might use, taking all things of one name as one.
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

/// Of a class, that is what can run without being named: initialisers, and what may override.
fn parts_in_use<'a>(member: Node<'a>, outline: &JavaFile) -> Vec<Node<'a>> {
    let Some(body) = member.child_by_field_name("body").filter(|_| outline::is_type(&member))
    else {
        return vec![member];
    };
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

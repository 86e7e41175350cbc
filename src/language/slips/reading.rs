//! Reads of standard input that get in each other's way.

use tree_sitter::Node;

use super::scene::{Scene, ancestors, is_loop};
use super::unused::stands_alone;
use super::{Slip, WRONG_OR_CRASH};
use crate::language::syntax::descendants;

pub const SLIPS: &[Slip] = &[(WRONG_OR_CRASH, rest_of_line)];

#[derive(Clone, Copy, PartialEq)]
enum Read {
    /// It stops before the end of the line.
    Word,
    /// It starts wherever the last read stopped.
    Raw,
    /// It may take up the end of a line.
    Other,
}

fn read(node: Node, scene: &Scene) -> Option<Read> {
    if let Some((_, ">>", last)) = scene.operation(node) {
        let is_whole =
            node.parent().and_then(|outer| scene.operation(outer)).is_none_or(|it| it.1 != ">>");
        let is_input = scene.text(node).trim_start_matches("std::").starts_with("cin");
        let skips = scene.text(last).trim_start_matches("std::") == "ws";
        return (is_whole && is_input).then_some(if skips { Read::Other } else { Read::Word });
    }
    let call = scene.call(node)?;
    let first = call.arguments.first().map_or("", |it| scene.text(*it));
    Some(match call.name {
        "nextInt" | "nextLong" | "nextDouble" | "nextFloat" | "next" if first.is_empty() => {
            scene.type_of(call.receiver?).filter(|it| *it == "Scanner").map(|_| Read::Word)?
        }
        "nextLine" if !stands_alone(node) => Read::Raw,
        "getline" if first.ends_with("cin") => Read::Raw,
        "fgets" | "gets" => Read::Raw,
        "scanf" if first.starts_with("\"%c") || first.starts_with("\"%[^") => Read::Raw,
        "scanf" if first.trim_end_matches('"').ends_with(['d', 'f', 's', 'u', 'i']) => Read::Word,
        "scanf" | "nextLine" | "getline" | "getchar" | "fgetc" | "getc" | "ignore" | "skip" => {
            Read::Other
        }
        "get" if scene.text(call.receiver?).ends_with("cin") => Read::Other,
        _ => return None,
    })
}

fn rest_of_line(node: Node, scene: &Scene) -> Option<String> {
    read(node, scene).filter(|kind| *kind == Read::Raw)?;
    let reads: Vec<_> =
        descendants(scene.home(node)).filter_map(|it| Some((it, read(it, scene)?))).collect();
    let at = reads.iter().position(|(it, _)| *it == node)?;
    let (before, kind) = reads[at.checked_sub(1)?];
    // A read that is repeated at once, or until it gets something, is there to take up that rest.
    let is_repeated =
        reads.get(at + 1).is_some_and(|(next, _)| scene.text(*next) == scene.text(node))
            || ancestors(node).find(|outer| is_loop(*outer)).is_some_and(|it| {
                it.kind() != "for_statement" && scene.text(it).to_lowercase().contains("empty")
            });
    (kind == Read::Word && !is_repeated).then(|| {
        let line = before.start_position().row + 1;
        format!(
            "the read on line {line} stops before the end of its line, so this gets only the rest of that \
             line; if you want the next line, read that rest away first"
        )
    })
}

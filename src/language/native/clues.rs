//! What explains a failure in C and C++.

use tree_sitter::Node;

use super::{sanitizer, warnings};
use crate::language::slips::{self, ANY, Channels, Scene, Slip, WRONG};
use crate::language::syntax::{descendants, field};
use crate::language::{Clues, Interruption};
use crate::sandbox::platform::Signal;

pub const C: Clues = Clues {
    bug: warnings::bug,
    slips: &[
        OWN,
        slips::branches::WITH_BRACES,
        slips::branches::SLIPS,
        slips::reading::SLIPS,
        slips::loops::SLIPS,
        slips::endless::SLIPS,
        slips::unused::SLIPS,
        slips::numbers::TYPED,
        slips::numbers::SLIPS,
    ],
    channels: Channels {
        arguments: &["argv["],
        opens: &["fopen(", "ifstream", "fstream"],
        reads: &["scanf(", "cin", "stdin", "getchar(", "gets(", "read(0", "STDIN_FILENO"],
    },
    to_stderr: "fprintf(stderr, ...)",
    interruption: Interruption {
        flags: &[],
        signals: &[Signal::Quit],
        heading: "\nharness-interrupted\n",
        frame: sanitizer::place_in,
    },
};

pub const CPP: Clues = Clues { to_stderr: "std::cerr", ..C };

const OWN: &[Slip] = &[(ANY, compared_addresses), (WRONG, changed_container_copy)];

fn compared_addresses(node: Node, scene: &Scene) -> Option<String> {
    let (left, "==" | "!=", right) = scene.operation(node)? else { return None };
    let is_array = |side: Node| scene.is_string(side) || scene.type_of(side) == Some("char[]");
    let is_text = |side: Node| is_array(side) || scene.type_of(side) == Some("char*");
    let is_literal = scene.is_string(left) || scene.is_string(right);
    (is_text(left) && is_text(right) && (is_literal || (is_array(left) && is_array(right)))).then(
        || "this compares where two strings are, and not what they hold; use `strcmp`".to_owned(),
    )
}

/// A function that returns nothing, prints nothing and only changes a container that it was given.
fn changed_container_copy(node: Node, scene: &Scene) -> Option<String> {
    let variable = scene.variable(node).filter(|it| it.is_parameter && it.node == node)?;
    let (name, function) = (scene.text(node), variable.scope);
    let is_copy = ["vector<", "string"]
        .iter()
        .any(|it| variable.spelled.trim_start_matches("std::").starts_with(it))
        && !variable.spelled.ends_with(['&', '*', ']']);
    (is_copy && field(function, "type", scene.source) == Some("void")).then_some(())?;
    let is_item = |part: Node| {
        scene.subscript(part).is_some() && scene.text(part).starts_with(&format!("{name}["))
    };
    let changes = |inner: Node| match scene.call(inner) {
        Some(call) if call.receiver.is_some_and(|it| scene.text(it) == name) => {
            matches!(call.name, "push_back" | "pop_back" | "erase" | "insert" | "clear")
        }
        Some(call) => {
            matches!(call.name, "swap" | "sort" | "reverse")
                && call.arguments.first().is_some_and(|it| !scene.mentions(name, *it).is_empty())
        }
        None => scene.write(inner).is_some_and(|write| is_item(write.target)),
    };
    let is_handed_on = scene.uses(node).iter().any(|it| {
        it.parent()
            .is_some_and(|outer| outer.kind() == "argument_list" || scene.write(outer).is_some())
    });
    let prints = ["cout", "printf"].iter().any(|word| scene.text(function).contains(word));
    (!is_handed_on && !prints && descendants(function).any(changes)).then(|| {
        format!("`{name}` is a copy, so the caller never sees it change; take a reference, with `&` before `{name}`")
    })
}

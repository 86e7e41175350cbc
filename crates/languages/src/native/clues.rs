//! What explains a failure in C and C++.

use harness_base::platform::Signal;
use tree_sitter::Node;

use super::{sanitizer, warnings};
use crate::slips::{self, ANY, Channels, Scene, Slip, WRONG, is_loop};
use crate::syntax::field;
use crate::{Clues, Interruption};

pub const C: Clues = Clues {
    // A C++ exception does not know where it was thrown.
    raised_at: |_, _| None,
    written_for_newer: super::standards::written_for_c23,
    bug: warnings::bug,
    is_lucky: |warning| warning.message.contains("uninitialized"),
    slips: &[&[OWN], slips::WITH_BRACES, slips::TYPED, slips::COMMON],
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

pub const CPP: Clues = Clues { to_stderr: "std::cerr", written_for_newer: |_, _, _| None, ..C };

const OWN: &[Slip] = &[
    (ANY, compared_addresses),
    (ANY, never_set),
    (WRONG, changed_container_copy),
    (WRONG, filled_twice),
    (ANY, size_below_zero),
];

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
    (!is_handed_on && !prints && scene.descendants(function).any(changes)).then(|| {
        format!("`{name}` is a copy, so the caller never sees it change; take a reference, with `&` before `{name}`")
    })
}

/// The optimiser often assumes a value for it before the compiler comes to warn.
fn never_set(node: Node, scene: &Scene) -> Option<String> {
    let write = scene.write(node).filter(|write| write.operator != "=")?;
    let name = scene.subscript(write.target).map_or(write.target, |(list, _)| list);
    let variable = scene.variable(name).filter(|it| !it.is_parameter)?;
    let declaration =
        slips::ancestors(variable.node).find(|it| !it.kind().ends_with("array_declarator"))?;
    let is_bare = declaration.kind() == "declaration"
        && scene.function_of(declaration).is_some()
        && !scene.text(declaration).contains("static");
    let is_number = slips::Kind::of_type(variable.spelled.trim_end_matches("[]")).is_some();
    (is_bare && is_number && scene.uses(name).get(1) == Some(&name)).then(|| {
        let advice = if name == write.target {
            "give it one where it is declared"
        } else {
            "declare it with `= {0}`"
        };
        format!("{} is read before it is given a value; {advice}", scene.quote(name))
    })
}

/// `vector<int> v(n)`, and then `push_back` in a loop that counts to `n`.
fn filled_twice(node: Node, scene: &Scene) -> Option<String> {
    let list = scene.call(node).filter(|call| call.name == "push_back")?.receiver?;
    let declared: String = scene.source[scene.uses(list).first()?.end_byte()..]
        .split([';', ','])
        .next()?
        .split_whitespace()
        .collect();
    let size = declared.strip_prefix('(')?.strip_suffix(')')?;
    let test = scene.dense(
        slips::ancestors(node).find(|outer| is_loop(*outer))?.child_by_field_name("condition")?,
    );
    test.ends_with(&format!("<{size}")).then(|| {
        format!(
            "{} already has `{size}` items, and `push_back` adds more after them; declare it empty",
            scene.quote(list)
        )
    })
}

fn size_below_zero(node: Node, scene: &Scene) -> Option<String> {
    let test = node.child_by_field_name("condition").filter(|_| is_loop(node))?;
    let (_, "<" | "<=", bound) = scene.operation(slips::bare(test))? else { return None };
    let (size, "-", _) = scene.operation(bound)? else { return None };
    scene.measured(size)?;
    let is_guarded =
        ["empty()", "== 0", "==0"].iter().any(|it| scene.text(scene.home(node)).contains(it));
    (scene.evidence.has_empty_argument && !is_guarded).then(|| {
        format!("a size is unsigned, so when it is 0, {} is a huge number; add to the other side instead", scene.quote(bound))
    })
}

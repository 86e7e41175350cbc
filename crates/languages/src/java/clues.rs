//! What explains a failure in Java.

use harness_base::platform::Signal;
use tree_sitter::Node;

use super::crash;
use crate::slips::{
    self, ANY, Channels, Kind, Scene, Slip, WRONG_OR_CRASH, ancestors, holds, is_loop,
};
use crate::syntax::field;
use crate::{Clues, Interruption};

pub const CLUES: Clues = Clues {
    slips: &[&[OWN], slips::WITH_BRACES, slips::TYPED, slips::COMMON],
    channels: Channels {
        arguments: &["args["],
        opens: &["newFile(", "newFileReader(", "newFileInputStream(", "Files.read", "Files.lines"],
        reads: &["System.in", "FileDescriptor.in", "IO.readln"],
    },
    to_stderr: "System.err.println",
    interruption: Interruption {
        // Else a counted loop runs to its end before the JVM can look at it.
        flags: &["-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"],
        // The first lists the threads, and the second ends the JVM.
        signals: &[Signal::Quit, Signal::Terminate],
        heading: "Full thread dump ",
        frame: |line, sources| {
            let own = line
                .strip_prefix("\tat ")
                .filter(|at| !at.contains('/') && !at.starts_with("harness_tools."))?;
            crash::place(own.rsplit_once('(')?.1.strip_suffix(')')?, sources)
        },
    },
    raised_at: super::crash::place,
    ..Clues::NONE
};

const OWN: &[Slip] = &[(WRONG_OR_CRASH, second_reader), (ANY, same_object), (ANY, same_array)];
const GIVE_STRINGS: [&str; 8] = [
    "substring",
    "nextLine",
    "readLine",
    "toString",
    "trim",
    "toLowerCase",
    "toUpperCase",
    "strip",
];

fn makes_reader(node: Node, scene: &Scene) -> bool {
    node.kind() == "object_creation_expression"
        && field(node, "arguments", scene.source).is_some_and(|it| it.starts_with("(System.in"))
}

fn second_reader(node: Node, scene: &Scene) -> Option<String> {
    makes_reader(node, scene).then_some(())?;
    let first = scene.descendants(scene.root).find(|it| makes_reader(*it, scene))?;
    let name = scene.function_of(node).and_then(|function| scene.function_name(function));
    let is_call = |it: &Node| name.is_some() && scene.call(*it).map(|call| call.name) == name;
    let calls: Vec<_> = scene.descendants(scene.root).filter(is_call).collect();
    let is_in_round = |it: &Node| {
        let mut bodies = ancestors(*it).filter(|outer| is_loop(*outer));
        bodies.any(|round| round.child_by_field_name("body").is_some_and(|body| holds(body, *it)))
    };
    let is_repeated = calls.len() > 1 || calls.iter().chain([&node]).any(is_in_round);
    (first != node || is_repeated).then(|| {
        "this makes a second Scanner or reader on `System.in`, but the first has already taken all \
         the input; make one, and use it everywhere"
            .to_owned()
    })
}

fn same_object(node: Node, scene: &Scene) -> Option<String> {
    let (left, sign @ ("==" | "!="), right) = scene.operation(node)? else { return None };
    let is_text = |side: Node| {
        scene.kind(side) == Some(Kind::Text)
            || scene.call(side).is_some_and(|call| GIVE_STRINGS.contains(&call.name))
    };
    let is_boxed = |side: Node| matches!(scene.type_of(side), Some("Integer" | "Long" | "Double"));
    let kind = match [left, right] {
        sides if sides.iter().any(|side| side.kind() == "null_literal") => return None,
        sides if sides.into_iter().any(is_text) => "strings",
        sides if sides.into_iter().all(is_boxed) => "boxed numbers",
        _ => return None,
    };
    let not = if sign == "!=" { "!" } else { "" };
    let (left, right) = (scene.text(left), scene.text(right));
    Some(format!(
        "on {kind}, `{sign}` compares the objects and not what they hold; write `{not}{left}.equals({right})`"
    ))
}

fn same_array(node: Node, scene: &Scene) -> Option<String> {
    let call = scene.call(node).filter(|call| call.name == "equals" && call.arguments.len() == 1);
    let (left, right) = match (call, scene.operation(node)) {
        (Some(call), _) => (call.receiver?, call.arguments[0]),
        (_, Some((left, "==" | "!=", right))) => (left, right),
        _ => return None,
    };
    let is_array = |side: Node| scene.type_of(side).is_some_and(|it| it.ends_with("[]"));
    (is_array(left) && is_array(right)).then(|| {
        let (left, right) = (scene.text(left), scene.text(right));
        format!("this asks whether they are one and the same array; to compare their items, use `Arrays.equals({left}, {right})`")
    })
}

/// What an error of javac's means, where a beginner may not see it.
pub fn advice(error: &str) -> Option<&'static str> {
    const ADVICE: [(&str, &str); 7] = [
        ("binary operator '^'", "`^` is exclusive or, not a power. Multiply, or use `Math.pow`."),
        (
            "missing return statement",
            "Every path needs a `return`, even after the last `else if` or loop.",
        ),
        ("might not have been initialized", "Give the variable a value where it is declared."),
        (
            "int cannot be converted to boolean",
            "A condition must compare, as with `==`; a single `=` assigns.",
        ),
        ("possible lossy conversion", "The value may not fit. Use the larger type, or cast it."),
        ("from a static context", "Declare it `static` too, or use it on an object."),
        ("'else' without 'if'", "Look above for a `;` after `if (...)`, or missing braces."),
    ];
    ADVICE.iter().find(|(sign, _)| error.contains(sign)).map(|(_, advice)| *advice)
}

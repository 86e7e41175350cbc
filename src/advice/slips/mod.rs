//! Beginners' mistakes that a syntax tree shows. They are sought only under a failure that they could
//! cause, and each is narrow, since wrong advice is worse than none.

mod branches;
mod channels;
mod context;
mod endless;
mod expressions;
mod indices;
mod java;
mod javascript;
mod loops;
mod native;
mod numbers;
mod python;
mod reading;
#[cfg(test)]
mod tests;
mod unused;
mod variables;

use context::LintContext;
use harness_base::source::{SourceFile, Sources};
use harness_base::value::Api;
use harness_languages::syntax::Role;
use harness_languages::{Language, Remark, SourceLine, syntax};
use tree_sitter::Node;
use variables::Kind;

/// A larger file is no beginner's, and is not searched.
const LARGEST_FILE: usize = 32 << 10;
/// The search for one slip is given up after this many steps for each node of the file. Work is
/// counted, not timed, so the advice is the same on every machine.
const STEPS_PER_NODE: usize = 20;
const SPARE_STEPS: usize = 20_000;
/// Listing a node's ancestors costs the square of its depth. This bounds the sum over a file.
const MOST_NESTING: usize = 10_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    WrongAnswer,
    Crash,
    /// Of time, memory or output.
    Limit,
    /// In a language that lets a bad access go unnoticed.
    Pass,
}

pub const ANY: &[Symptom] = &[Symptom::WrongAnswer, Symptom::Crash, Symptom::Limit];
pub const WRONG: &[Symptom] = &[Symptom::WrongAnswer];
pub const WRONG_OR_CRASH: &[Symptom] = &[Symptom::WrongAnswer, Symptom::Crash];

/// The failures that it can cause, and what to say of a node that has it.
pub type Slip = (&'static [Symptom], fn(Node, &LintContext) -> Option<String>);

/// For every language whose grammar `LintContext` can read.
pub const COMMON: &[&[Slip]] = &[
    branches::SLIPS,
    indices::SLIPS,
    loops::SLIPS,
    endless::SLIPS,
    unused::SLIPS,
    expressions::SLIPS,
    numbers::SLIPS,
];
pub const WITH_BRACES: &[&[Slip]] = &[branches::WITH_BRACES];
pub const TYPED: &[&[Slip]] = &[numbers::TYPED, reading::SLIPS];

/// Go and Rust have none, since their compilers refuse most slips.
fn families(language: &Language) -> &'static [&'static [&'static [Slip]]] {
    match language.id {
        "c" | "cpp" => &[&[native::SLIPS], WITH_BRACES, TYPED, COMMON],
        "java" => &[&[java::SLIPS], WITH_BRACES, TYPED, COMMON],
        "javascript" => &[&[javascript::SLIPS], WITH_BRACES, COMMON],
        "python" => &[&[python::SLIPS], COMMON],
        _ => &[],
    }
}

/// What is known of a failure. Of a hidden case that is only the symptom.
pub struct Evidence<'a> {
    pub symptom: Symptom,
    /// The first numbers that differ: the expected one, and the one that was got.
    pub numbers: Option<(f64, f64)>,
    /// The answer that differs is a number, or may be one.
    pub is_about_numbers: bool,
    /// The start of what a program was given on stdin.
    pub stdin: &'a str,
    /// A function was given an empty list or string.
    pub has_empty_argument: bool,
    /// The input has several numbers, all above 0.
    pub is_input_positive: bool,
    /// The output is right but for its spacing, and has a space where it first differs.
    pub has_extra_space: bool,
    /// A program printed nothing.
    pub is_silent: bool,
    /// A program is given no arguments and no files, and only what it prints is judged.
    pub is_stdin_only: bool,
    pub api: Option<&'a Api>,
    /// The exercise's, for this language.
    pub flags: &'a [String],
}

pub fn find(language: &Language, own: &Sources, evidence: &Evidence) -> Vec<Remark> {
    let mut found = Vec::new();
    for file in own.all().filter(|file| file.text.len() <= LARGEST_FILE) {
        let Some(parsed) = language.grammar.parse(&file.text) else { continue };
        if nesting(parsed.root()) > MOST_NESTING {
            continue;
        }
        let context = LintContext::new(language, &parsed, evidence);
        let nodes: Vec<_> = syntax::descendants(context.root).filter(Node::is_named).collect();
        let slips = channels::SLIPS
            .iter()
            .chain(families(language).iter().copied().flatten().copied().flatten());
        for (_, slip) in slips.filter(|(symptoms, _)| symptoms.contains(&evidence.symptom)) {
            context.allow_steps(SPARE_STEPS + STEPS_PER_NODE * nodes.len());
            for &node in &nodes {
                let words = slip(node, &context);
                if !context.has_steps_left() {
                    break;
                }
                if let Some(words) = words
                    && context.is_judged(node)
                {
                    found.extend(Remark::at(words, &place_of(node, file), own));
                    break;
                }
            }
        }
    }
    found
}

/// The sum of the squares of all nodes' depths.
fn nesting(root: Node) -> usize {
    let (mut open_ends, mut sum) = (Vec::new(), 0_usize);
    for node in syntax::descendants(root) {
        while open_ends.last().is_some_and(|&end| end <= node.start_byte()) {
            open_ends.pop();
        }
        sum = sum.saturating_add(open_ends.len().pow(2));
        open_ends.push(node.end_byte());
    }
    sum
}

/// The first line of the innermost loop that holds this line.
pub fn loop_around(language: &Language, place: &SourceLine, own: &Sources) -> Option<SourceLine> {
    let file = own.all().find(|file| file.name == place.file)?;
    let parsed = language.grammar.parse(&file.text)?;
    let elements = parsed.elements();
    let holds = |node: &Node| {
        (node.start_position().row..=node.end_position().row).contains(&(place.line - 1))
    };
    let loops = elements.iter().filter(|element| element.role == Role::Loop);
    loops.map(|element| element.node).filter(holds).last().map(|node| place_of(node, file))
}

fn place_of(node: Node, file: &SourceFile) -> SourceLine {
    SourceLine { file: file.name.clone(), line: node.start_position().row + 1 }
}

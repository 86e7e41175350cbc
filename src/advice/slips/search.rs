//! Searches a student's files for slips, within a bound on the work.

use harness_base::source::{SourceFile, Sources};
use harness_languages::syntax::Role;
use harness_languages::{Language, Remark, SourceLine, syntax};
use tree_sitter::Node;

use super::context::LintContext;
use super::nodes::line_of;
use super::slip::Slip;
use super::{
    branches, channels, endless, expressions, indices, java, javascript, loops, native, numbers,
    python, reading, recursion, unused,
};
use crate::advice::evidence::{Evidence, Symptom};

/// A larger file is unlikely to be a beginner's, so it is not searched.
const LARGEST_FILE: usize = 32 << 10;
/// The search for one slip is given up after this many steps for each node of the file. Work is
/// counted, not timed, so the advice is the same on every machine.
const STEPS_PER_NODE: usize = 20;
const SPARE_STEPS: usize = 20_000;
/// Listing a node's ancestors takes time proportional to the square of its depth. So a file is not
/// searched if the squares of its nodes' depths add up to more than this.
const MOST_NESTING: usize = 10_000_000;

/// These slips are possible in C, C++, Java, JavaScript and Python alike.
const SHARED: &[&[Slip]] = &[
    branches::SLIPS,
    indices::SLIPS,
    loops::SLIPS,
    endless::SLIPS,
    recursion::SLIPS,
    unused::SLIPS,
    expressions::SLIPS,
    numbers::SLIPS,
];

pub struct FoundSlip {
    pub slip: &'static Slip,
    pub remark: Remark,
}

/// Lists the slips of a language, in the order in which they are shown.
pub(super) fn slips_of(language: &Language) -> Vec<&'static Slip> {
    let own: &[&[Slip]] = match language.id {
        "c" | "cpp" => &[native::SLIPS, branches::WITH_BRACES, numbers::TYPED, reading::SLIPS],
        "java" => &[java::SLIPS, branches::WITH_BRACES, numbers::TYPED, reading::SLIPS],
        "javascript" => &[javascript::SLIPS, branches::WITH_BRACES],
        "python" => &[python::SLIPS],
        // The compilers of Go and Rust refuse most slips themselves.
        _ => return channels::SLIPS.iter().collect(),
    };
    channels::SLIPS.iter().chain(own.iter().chain(SHARED).copied().flatten()).collect()
}

/// Returns the first place of each slip that these files have.
pub fn find(language: &Language, files: &Sources, evidence: &Evidence) -> Vec<FoundSlip> {
    let mut slips = slips_of(language);
    slips.retain(|slip| slip.symptoms.contains(&evidence.symptom));
    let mut found: Vec<FoundSlip> = Vec::new();
    for file in files.all().filter(|file| file.text.len() <= LARGEST_FILE) {
        let Some(parsed) = language.grammar.parse(&file.text) else { continue };
        if nesting(parsed.root()) > MOST_NESTING {
            continue;
        }
        // After a pass, only `ends_past_the_end` is sought. A quick check rules it out for most
        // files, which saves running the tree-sitter query.
        if evidence.symptom == Symptom::Pass && !indices::may_end_past_the_end(&parsed) {
            continue;
        }
        let context = LintContext::new(language, &parsed, evidence).with_variables();
        let nodes: Vec<_> = syntax::descendants(context.root).filter(Node::is_named).collect();
        for &slip in &slips {
            if let Some((node, advice)) = first_with(slip, &nodes, &context)
                && let Some(remark) = Remark::at(advice, &source_line(node, file), files)
            {
                found.push(FoundSlip { slip, remark });
            }
        }
        slips.retain(|slip| found.iter().all(|earlier| earlier.slip.id != slip.id));
    }
    found
}

/// Returns the first node that has the slip, with the advice for it.
fn first_with<'n>(
    slip: &Slip,
    nodes: &[Node<'n>],
    context: &LintContext,
) -> Option<(Node<'n>, String)> {
    context.allow_steps(SPARE_STEPS + STEPS_PER_NODE * nodes.len());
    for &node in nodes {
        let advice = (slip.check)(node, context);
        if !context.has_steps_left() {
            return None;
        }
        if let Some(advice) = advice
            && context.is_judged(node)
        {
            return Some((node, advice));
        }
    }
    None
}

/// Returns the sum of the squares of all nodes' depths.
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

/// Returns the first line of the innermost loop that holds this line.
pub fn loop_around(language: &Language, place: &SourceLine, files: &Sources) -> Option<SourceLine> {
    let file = files.all().find(|file| file.name == place.file)?;
    let parsed = language.grammar.parse(&file.text)?;
    let elements = parsed.elements();
    let holds_line =
        |node: &Node| (line_of(*node)..=node.end_position().row + 1).contains(&place.line);
    let loops = elements.iter().filter(|it| it.role == Role::Loop).map(|it| it.node);
    loops.filter(holds_line).last().map(|node| source_line(node, file))
}

fn source_line(node: Node, file: &SourceFile) -> SourceLine {
    SourceLine::of(file, line_of(node))
}

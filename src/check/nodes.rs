//! Describes where two linked lists or two trees differ, and where returned nodes form a cycle.

use harness_base::excerpt::{Drawing, Excerpt, Section};
use harness_base::text;
use harness_base::value::{Tree, Type, Value};

use super::difference::Difference;
use super::sketch;

const CYCLE_ADVICE: &str = "A walk along these nodes would never end. Look for a link that was left as it was when its node moved; a link that leads nowhere must be set to null.";

/// Describes the difference between two unequal lists or trees, which `Type::admit` has converted.
/// `place` says where they are in the answer.
pub fn difference(kind: &Type, expected: &[Value], got: &[Value], place: &str) -> Difference {
    let is_node = |value: &&Value| **value != Value::Null;
    let slot = (0..expected.len().max(got.len()))
        .find(|&slot| expected.get(slot).filter(is_node) != got.get(slot).filter(is_node))
        .unwrap_or(0);
    let (e, g) = (expected.get(slot).filter(is_node), got.get(slot).filter(is_node));
    let summary = match (e, g, *kind == Type::TreeNode) {
        (.., is_tree) if got.is_empty() => {
            let count = text::count(expected.iter().filter(is_node).count(), "node");
            format!(
                "got an empty {} (no node at all), expected {count}",
                if is_tree { "tree" } else { "list" }
            )
        }
        (Some(e), Some(g), false) => format!("at node {}: expected {e}, got {g}", slot + 1),
        (.., false) => {
            format!("expected {}, got {}", text::count(expected.len(), "node"), got.len())
        }
        (e, g, true) => {
            let shown = |node: Option<&Value>| node.map_or("no node".to_owned(), Value::to_string);
            format!(
                "at {}: expected {}, got {}",
                Tree::of(expected).path_to(slot),
                shown(e),
                shown(g)
            )
        }
    };
    let [expected, got] = [expected, got].map(|slots| sketch::draw(kind, slots, Some(slot)));
    let sections =
        vec![Section { words: String::new(), picture: sketch::contrast(&expected, &got) }];
    Difference::Pictured {
        summary: format!("{place}{summary}"),
        drawing: Drawing { contrast: None, sections },
    }
}

/// Describes a cycle in a returned list or tree. `seen` holds the slots that were read before the
/// cycle was found. The next link points back to the node in slot `to`.
pub fn cycle(kind: &Type, expected: &Value, seen: &[Value], to: usize) -> Difference {
    let value = |slot: usize| text::shorten(&seen[slot].to_string(), 12);
    let (node_type, summary) = if kind.holds(&Type::TreeNode) {
        let tree = Tree::of(seen);
        let (from, to) = (tree.path_to(seen.len()), tree.path_to(to));
        (Type::TreeNode, format!("the tree has a cycle: {from} leads back to {to}"))
    } else {
        let node = |slot: usize| format!("node {} (value {})", slot + 1, value(slot));
        let target = if to + 1 == seen.len() { "itself".to_owned() } else { node(to) };
        (
            Type::ListNode,
            format!("the list has a cycle: {} leads back to {target}", node(seen.len() - 1)),
        )
    };
    let expected = match expected {
        Value::List(slots) if *kind == node_type => sketch::draw(kind, slots, None),
        whole => vec![Excerpt::start_of(&whole.to_string()).whole()],
    };
    let slots = [seen, &[Value::Other(format!("back to {}", value(to)))]].concat();
    let got = sketch::draw(&node_type, &slots, Some(seen.len()));
    let picture = Section { words: String::new(), picture: sketch::contrast(&expected, &got) };
    let sections = vec![picture, Section::words(CYCLE_ADVICE)];
    Difference::Pictured { summary, drawing: Drawing { contrast: None, sections } }
}

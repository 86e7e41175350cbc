//! A binary tree, read from its slots in level order: the root, then two slots for each node.
//!
//! ```text
//! [3, 9, 20, null, null, 15]      3
//!                               ┌─┴──┐
//!                               9    20
//!                                  ┌─┘
//!                                  15
//! ```

use std::collections::VecDeque;

use super::Value;

/// A binary tree. Its nodes are kept in one list with the root first, so that a deep tree cannot
/// overflow the stack.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// The node's position among the slots in level order.
    pub slot: usize,
    /// The indices in `Tree::nodes` of the left and the right child.
    pub children: [Option<usize>; 2],
}

impl Tree {
    /// Reads a tree from its slots. Reading stops at the first value that has no parent.
    pub fn of(slots: &[Value]) -> Self {
        let mut nodes: Vec<Node> = Vec::new();
        for (slot, value) in slots.iter().enumerate().filter(|(_, value)| **value != Value::Null) {
            if let Some((parent, side)) = owner(slot) {
                let index = nodes.len();
                let Some(parent) = nodes.get_mut(parent) else { break };
                parent.children[side] = Some(index);
            }
            nodes.push(Node { value: value.clone(), slot, children: [None; 2] });
        }
        Self { nodes }
    }

    /// Returns the slots of the subtree at a node, without the trailing nulls.
    pub fn slots_from(&self, root: usize) -> Vec<Value> {
        let (mut slots, mut queue) = (Vec::new(), VecDeque::from([Some(root)]));
        while let Some(link) = queue.pop_front() {
            let node = link.and_then(|index| self.nodes.get(index));
            slots.push(node.map_or(Value::Null, |node| node.value.clone()));
            queue.extend(node.into_iter().flat_map(|node| node.children));
        }
        while slots.pop_if(|slot| *slot == Value::Null).is_some() {}
        slots
    }

    /// Returns the path to a slot as code would write it, such as `root.left.right`. A long path is
    /// cut short.
    pub fn path_to(&self, mut slot: usize) -> String {
        let mut steps = Vec::new();
        while let Some((parent, side)) = owner(slot) {
            steps.push([".left", ".right"][side]);
            slot = self.nodes.get(parent).map_or(0, |node| node.slot);
        }
        steps.reverse();
        match steps.len() {
            depth @ 7.. => format!("root{}... (depth {depth})", steps[..3].concat()),
            _ => format!("root{}", steps.concat()),
        }
    }

    /// Checks that the slots are in level order. The error suggests what may have been meant.
    pub fn check(slots: &[Value]) -> Result<(), String> {
        let count = Self::of(slots).nodes.len();
        let mut filled = slots.iter().enumerate().filter(|(_, value)| **value != Value::Null);
        let Some((slot, value)) = filled.nth(count) else { return Ok(()) };
        let advice = match Self::of_full_levels(slots) {
            Some(meant) if slots.len() <= 40 => {
                format!("a null has no slots below it, so write {}", Value::List(meant))
            }
            _ => "each node owns the next two slots, and a null owns none".to_owned(),
        };
        Err(format!(
            "be a tree in level order, but {value} (item {}) has no parent; {advice}",
            slot + 1
        ))
    }

    /// Converts a tree that is written like a heap, with slots below its nulls too, to level order.
    /// Returns `None` if a value lies below a null.
    fn of_full_levels(slots: &[Value]) -> Option<Vec<Value>> {
        let mut kept = Vec::new();
        for (slot, value) in slots.iter().enumerate() {
            match owner(slot) {
                Some((parent, _)) if slots[parent] == Value::Null => {
                    if *value != Value::Null {
                        return None;
                    }
                }
                _ => kept.push(value.clone()),
            }
        }
        Some(kept)
    }
}

/// Returns the index of the node that a slot is a child of, and the side: 0 for left and 1 for
/// right. The root's slot has no parent.
pub fn owner(slot: usize) -> Option<(usize, usize)> {
    slot.checked_sub(1).map(|after_root| (after_root / 2, after_root % 2))
}

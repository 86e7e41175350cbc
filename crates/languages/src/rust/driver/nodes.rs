//! Reads and writes linked lists and trees, with whichever node type the submission has. A list is
//! handled as a tree with one link per node. Nothing here recurses, so a long list cannot overflow
//! the stack.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ptr::null;
use std::rc::Rc;

use crate::{Reply, Request};

/// Limits the work on a tree with shared subtrees. A shared subtree is written once for each path
/// to it, which can take exponential time.
const MAX_SHARED_STEPS: usize = 20_000_000;
const NONE: usize = usize::MAX;

/// Holds a node's number, and the addresses of the nodes that it leads to.
type Parts = (i64, [*const (); 2]);

pub trait Node: Sized {
    const LINKS: usize;
    fn harness_make(value: i64, first: Option<Self>, second: Option<Self>) -> Self;
    fn harness_parts(&self) -> Parts;
}

/// The type of a field that leads to a node implements this.
pub trait Link<N> {
    fn to(node: Option<N>) -> Self;
    fn address(&self) -> *const ();
}

macro_rules! links {
    ($($pointer:ty: |$node:ident| $make:expr, $address:expr;)*) => {$(
        impl<N> Link<N> for Option<$pointer> {
            fn to(node: Option<N>) -> Self {
                match node {
                    Some($node) => Some($make),
                    None => None,
                }
            }

            fn address(&self) -> *const () {
                match self {
                    Some($node) => $address as *const N as *const (),
                    None => null(),
                }
            }
        }
    )*};
}
links! {
    Box<N>: |node| Box::new(node), &**node;
    Rc<N>: |node| Rc::new(node), &**node;
    Rc<RefCell<N>>: |node| Rc::new(RefCell::new(node)), node.as_ptr();
}

/// Describes a node to be made: its number, and the positions of the nodes that it leads to.
struct Plan {
    value: i64,
    links: [usize; 2],
}

fn code(links: usize) -> u8 {
    if links == 2 {
        b'T'
    } else {
        b'N'
    }
}

impl Request {
    pub fn nodes<N: Node>(&mut self) -> N {
        let plans = self.plans(N::LINKS);
        // Build the nodes from last to first, so that children exist before their parents. Each is
        // written into `made` once, and moved out once by its parent.
        let mut made = Vec::<N>::with_capacity(plans.len());
        let place = made.as_mut_ptr();
        // SAFETY: every link is an index into `plans` that is greater than its parent's, so that
        // node has been written. No two links are equal, so each node is read only once.
        let take =
            |at: usize| if at == NONE { None } else { Some(unsafe { place.add(at).read() }) };
        let mut at = plans.len();
        loop {
            at -= 1;
            let Plan { value, links } = plans[at];
            let node = N::harness_make(value, take(links[0]), take(links[1]));
            if at == 0 {
                return node;
            }
            unsafe { place.add(at).write(node) };
        }
    }

    /// Parses a list or tree into one `Plan` for each node. An empty one is refused, since the
    /// caller needs a node. An `Option` parameter handles the empty case before it gets here.
    fn plans(&mut self, links: usize) -> Vec<Plan> {
        self.expect(&[code(links)]);
        self.skip(b'[');
        let (mut plans, mut slot) = (Vec::<Plan>::new(), 0);
        while self.has_item() {
            if !self.skip_null() {
                if slot > 0 {
                    plans[(slot - 1) / links].links[(slot - 1) % links] = plans.len();
                }
                plans.push(Plan { value: self.integer(), links: [NONE; 2] });
            }
            slot += 1;
        }
        if plans.is_empty() {
            self.refuse();
        }
        plans
    }
}

impl Reply {
    pub fn nodes<N: Node>(&mut self, root: &N) {
        // SAFETY: every address is of a node that `root` keeps alive, and no student's code runs.
        let parts = |node: *const ()| unsafe { &*(node as *const N) }.harness_parts();
        self.walk(root as *const N as *const (), N::LINKS, parts);
    }

    /// Writes the nodes in level order. A node that is seen twice is reported as a cycle only if it
    /// is its own ancestor. Otherwise it is just shared.
    fn walk(&mut self, root: *const (), links: usize, parts: fn(*const ()) -> Parts) {
        if self.wanted() != code(links) {
            return self.other(if links == 2 { "a TreeNode" } else { "a ListNode" });
        }
        // Each slot has its node, and the slot of its parent.
        let (mut slots, mut seen) = (vec![(root, NONE)], HashSet::new());
        let start = self.text.len();
        self.write("[");
        let (mut index, mut end, mut steps) = (0, start, 0);
        while index < slots.len() {
            let (node, mut above) = slots[index];
            if !node.is_null() && !seen.insert(node as usize) {
                while above != NONE && slots[above].0 != node {
                    above = slots[above].1;
                    steps += 1;
                }
                if above != NONE {
                    self.text.insert_str(start, "{\"cycle\":");
                    return self.write(&format!("],\"to\":{above}}}"));
                }
                if steps > MAX_SHARED_STEPS {
                    self.text.truncate(start);
                    return self.other("a huge tree whose branches share their nodes");
                }
            }
            self.separate();
            if node.is_null() {
                self.write("null");
            } else {
                let (value, below) = parts(node);
                self.integer(value);
                end = self.text.len();
                slots.push((below[0], index));
                if links == 2 {
                    slots.push((below[1], index));
                }
            }
            index += 1;
        }
        self.text.truncate(end);
        self.write("]");
    }
}

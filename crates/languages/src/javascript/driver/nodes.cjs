// Defines the supplied node classes, and converts lists and trees to and from arrays of slots.
"use strict";

/** A tree whose nodes share their subtrees can stand for more slots than any memory holds. */
const MAX_SHARED_SLOTS = 2e6;

// These are functions and not classes, so that `ListNode.call(this)` works as in an online editor.
function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}

function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}

/** Makes and reads one kind of node, with the student's class if there is one. */
class Shape {
  /** `field` names the field that holds the number, if the source shows it. */
  constructor(Node, links, field) {
    const probe = 1234567;
    const node = new Node(probe);
    // The field in which the constructor puts its argument is the one that the code means.
    this.field = Object.keys(node).find((name) => node[name] === probe) ?? field ?? "val";
    this.Node = Node;
    this.links = links;
  }

  /** Links the nodes. Each takes one further slot for each link, so a list is a simple tree. */
  build(slots) {
    const nodes = slots.map((value) => (value === null ? null : new this.Node(value)));
    let position = 1;
    nodes.forEach((node, index) => {
      if (node === null) return;
      if (node[this.field] !== slots[index]) node[this.field] = slots[index];
      for (const link of this.links) node[link] = nodes[position++] ?? null;
    });
    return nodes[0] ?? null;
  }

  /**
   * Gives `slots`, and `to` if the next slot would close a cycle. Or else gives `stranger`, which
   * is in the place of a node, or `isTooLarge`.
   */
  flatten(root) {
    const [slots, places, waiting] = [[], new Map(), [root]];
    let isShared = false;
    for (const node of waiting) {
      if (node == null) {
        slots.push(null);
        continue;
      }
      const field = [this.field, "val"].find((name) => node[name] !== undefined);
      if (!field) return { stranger: node };
      if (!places.has(node)) places.set(node, slots.length);
      else if (!isShared && this.hasCycle(root)) return { slots, to: places.get(node) };
      else if (slots.length > MAX_SHARED_SLOTS) return { isTooLarge: true };
      else isShared = true;
      slots.push(node[field]);
      for (const link of this.links) waiting.push(node[link]);
    }
    while (slots.length > 0 && waiting[slots.length - 1] == null) slots.pop();
    return { slots };
  }

  /** Tells a cycle from a subtree that is only used twice, by a depth-first search. */
  hasCycle(root) {
    const isFinished = new Map();
    const stack = [[root, false]];
    while (stack.length > 0) {
      const [node, isLeaving] = stack.pop();
      if (isLeaving) isFinished.set(node, true);
      else if (isFinished.get(node) === false) return true;
      else if (node != null && !isFinished.has(node)) {
        isFinished.set(node, false);
        stack.push([node, true], ...this.links.map((link) => [node[link], false]));
      }
    }
    return false;
  }
}

module.exports = { ListNode, TreeNode, Shape };

// The queues that online editors supply, after the interface of the @datastructures-js packages.
"use strict";

const { wrapsElements } = require("./call.json");

class Queue {
  #items;
  #start = 0;

  constructor(items) {
    this.#items = Array.isArray(items) ? items : [];
  }

  static fromArray(items) {
    return new Queue(items);
  }

  enqueue(item) {
    this.#items.push(item);
    return this;
  }

  dequeue() {
    if (this.isEmpty()) return null;
    const item = this.#items[this.#start++];
    if (this.#start * 2 >= this.#items.length) [this.#items, this.#start] = [this.toArray(), 0];
    return item;
  }

  push(item) {
    return this.enqueue(item);
  }

  pop() {
    return this.dequeue();
  }

  front() {
    return this.isEmpty() ? null : this.#items[this.#start];
  }

  back() {
    return this.isEmpty() ? null : this.#items.at(-1);
  }

  size() {
    return this.#items.length - this.#start;
  }

  isEmpty() {
    return this.size() === 0;
  }

  toArray() {
    return this.#items.slice(this.#start);
  }

  clone() {
    return new Queue(this.toArray());
  }

  clear() {
    [this.#items, this.#start] = [[], 0];
  }
}

/** A double-ended queue. Its items lie in a ring of slots, which doubles when it is full. */
class Deque {
  #slots = [undefined];
  #start = 0;
  #size = 0;

  constructor(items) {
    if (Array.isArray(items)) for (const item of items) this.#append(item);
  }

  static fromArray(items) {
    return new Deque(items);
  }

  /** Gives the slot of the item at `index`. The number of slots is always a power of two. */
  #slotOf(index) {
    return (this.#start + index) & (this.#slots.length - 1);
  }

  #items() {
    return Array.from({ length: this.#size }, (_, index) => this.#slots[this.#slotOf(index)]);
  }

  #makeRoom() {
    if (this.#size < this.#slots.length) return;
    // In two copies of a full ring, the items lie in order from the start onwards.
    this.#slots = this.#slots.concat(this.#slots);
  }

  #append(item) {
    this.#makeRoom();
    this.#slots[this.#slotOf(this.#size)] = item;
    this.#size += 1;
  }

  pushFront(item) {
    this.#makeRoom();
    this.#start = this.#slotOf(-1);
    this.#slots[this.#start] = item;
    this.#size += 1;
    return this;
  }

  pushBack(item) {
    this.#append(item);
    return this;
  }

  popFront() {
    if (this.#size === 0) return null;
    const item = this.#slots[this.#start];
    this.#start = this.#slotOf(1);
    this.#size -= 1;
    return item;
  }

  popBack() {
    if (this.#size === 0) return null;
    this.#size -= 1;
    return this.#slots[this.#slotOf(this.#size)];
  }

  front() {
    return this.#size === 0 ? null : this.#slots[this.#start];
  }

  back() {
    return this.#size === 0 ? null : this.#slots[this.#slotOf(this.#size - 1)];
  }

  size() {
    return this.#size;
  }

  isEmpty() {
    return this.#size === 0;
  }

  toArray() {
    return this.#items();
  }

  clone() {
    return new Deque(this.#items());
  }

  clear() {
    [this.#slots, this.#start, this.#size] = [[undefined], 0, 0];
  }
}

/** A binary heap. It takes `compare` or `{ compare }`: above zero puts the second item first. */
class PriorityQueue {
  #heap = [];
  #compare;

  constructor(options, items = []) {
    this.#compare = options?.compare ?? options;
    if (typeof this.#compare !== "function") {
      throw new TypeError("PriorityQueue needs a function that compares two items");
    }
    for (const item of items) this.#add(item);
  }

  static fromArray(items, options) {
    const queue = new this(options);
    for (const item of items) queue.enqueue(item);
    return queue;
  }

  #add(item) {
    const heap = this.#heap;
    let at = heap.length;
    while (at > 0 && this.#compare(heap[(at - 1) >> 1], item) > 0) {
      heap[at] = heap[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    heap[at] = item;
  }

  enqueue(item) {
    this.#add(item);
    return this;
  }

  dequeue() {
    const heap = this.#heap;
    if (heap.length <= 1) return heap.length === 0 ? null : heap.pop();
    const [first, last] = [heap[0], heap.pop()];
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first;
  }

  push(...item) {
    return this.enqueue(...item);
  }

  pop() {
    return this.dequeue();
  }

  front() {
    return this.isEmpty() ? null : this.#heap[0];
  }

  back() {
    return this.isEmpty() ? null : this.#heap.reduce((a, b) => (this.#compare(a, b) > 0 ? a : b));
  }

  contains(matches) {
    return this.#heap.some((item) => matches(item));
  }

  remove(matches) {
    const [items, removed] = [this.toArray(), []];
    this.clear();
    for (const item of items) matches(item) ? removed.push(item) : this.#add(item);
    return removed;
  }

  size() {
    return this.#heap.length;
  }

  isEmpty() {
    return this.#heap.length === 0;
  }

  toArray() {
    return [...this.#heap].sort((a, b) => (this.#compare(a, b) > 0 ? 1 : -1));
  }

  clear() {
    this.#heap = [];
  }

  /** Empties the queue as it goes. */
  *[Symbol.iterator]() {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

/**
 * Versions 4 and 5 take `{ priority }` or `enqueue(element, priority)`, and give back
 * `{ priority, element }`. Version 6 takes a function, and gives back the element. A queue that is
 * told neither follows `wrapsElements`.
 */
class KeyedQueue extends PriorityQueue {
  #order;

  constructor(sign, options, items = []) {
    const keyOf = typeof options === "function" ? options : (options?.priority ?? ((item) => item));
    const order = { keyOf, mayWrap: !options?.compare && typeof options !== "function" };
    order.wraps = order.mayWrap && Boolean(options?.priority || wrapsElements);
    const key = (item) => (order.wraps ? item.priority : keyOf(item));
    const compare = (a, b) => {
      const [x, y] = [key(a), key(b)];
      return x < y ? -sign : x > y ? sign : 0;
    };
    super(options?.compare ?? compare);
    this.#order = order;
    for (const item of items) this.enqueue(item);
  }

  enqueue(element, priority) {
    const order = this.#order;
    if (order.mayWrap && priority !== undefined && this.isEmpty()) order.wraps = true;
    if (!order.wraps) return super.enqueue(element);
    return super.enqueue({ priority: priority ?? order.keyOf(element), element });
  }
}

class MinPriorityQueue extends KeyedQueue {
  constructor(options, items) {
    super(1, options, items);
  }
}

class MaxPriorityQueue extends KeyedQueue {
  constructor(options, items) {
    super(-1, options, items);
  }
}

module.exports = { Queue, Deque, PriorityQueue, MinPriorityQueue, MaxPriorityQueue };

class Inbox {
  static made = 0;
  #items = [];

  constructor(capacity) {
    Inbox.made++;
    this.capacity = capacity;
  }

  add(subject) {
    this.#items.push(subject);
    if (this.#items.length > this.capacity) this.#items.shift();
  }

  add_all(subjects) {
    subjects.forEach((subject) => this.add(subject));
    return this.#items.length;
  }

  removeOldest() {
    return this.#items.shift();
  }

  // The array itself, which later calls change.
  subjects() {
    return this.#items;
  }

  lengths() {
    return this.#items.reduceRight((next, subject) => new ListNode(subject.length, next), null);
  }

  show() {
    for (const subject of this.#items) console.log(subject);
  }

  inboxesMade() {
    return Inbox.made;
  }

  // Crashes on an empty list.
  firstValue(head) {
    return head.val;
  }
}

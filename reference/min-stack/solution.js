class MinStack {
  // Each entry holds a value, and the minimum of it and all that is under it.
  #entries = [];

  push(value) {
    const isFirst = this.#entries.length === 0;
    const minimum = isFirst ? value : Math.min(value, this.getMin());
    this.#entries.push({ value, minimum });
  }

  pop() {
    this.#entries.pop();
  }

  top() {
    return this.#entries.at(-1).value;
  }

  getMin() {
    return this.#entries.at(-1).minimum;
  }
}

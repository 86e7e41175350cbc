// Finds elements. These functions fail at once if the page lacks what a script relies on.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function typed(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) => typed(selector, HTMLElement, within);

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);

/** @type {(target: EventTarget | null, selector: string) => HTMLElement | null} */
const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @type {(event: KeyboardEvent | MouseEvent) => boolean} */
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;
